// Pieces, trays, coins and the shaker.

module disc(d) circle(d = d, $fn = 48);

module piece_base() disc(piece);
module piece_ring() difference() { disc(piece); hole(magnet[0]); }
module piece_cap() disc(piece);
module piece_cap_engraving() quincunx(5.6) circle(d = 4.4, $fn = 16);

module each_tray_well() for (i = [0 : 6]) translate([i / 2, i % 2 * sin(60)] * tray_pitch) children();
module tray_floor() hull() each_tray_well() disc(tray_well + 2 * tray_rim);
module tray_wells() difference() { tray_floor(); each_tray_well() disc(tray_well); }

// One corner is cut off, so the shaker fits its dock one way only and each coin keeps its light.
module shaker_outline() rounded(3) let (r = shaker / 2) polygon([[-r, -r], [r, -r], [r, r - 9], [r - 9, r], [-r, r]]);
module shaker_layer(d) difference() { shaker_outline(); quarters(pocket_pitch / 2) disc(d); }
module shaker_floor() shaker_layer(sensor_hole);
module shaker_ring() shaker_layer(pocket);
module shaker_lid() shaker_layer(peep_hole);
module coin_disc() disc(coin);
