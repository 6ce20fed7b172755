// The same layers, merged into parts that print flat side down with no supports.

// Layers overlap by a hair, so that they fuse into one solid.
module layer(z, height)
    translate([0, 0, z > 0 ? z - 0.01 : 0]) linear_extrude(z > 0 ? height + 0.01 : height) children();

module engraved(height) {
    layer(0, height - engraving) children(0);
    layer(height - engraving, engraving) difference() { children(0); children(1); }
}

// All that lies left of a seam, with a dovetail in each margin.
module left_of(x) {
    box(-1000, -100, x, width + 100);
    for (y = [-9.5, width + 9.5]) translate([x, y]) polygon([[-1, -1.8], [6, -3.5], [6, 3.5], [-1, 1.8]]);
}

module section(seams) intersection() {
    children();
    offset(delta = -key_gap / 2) difference() {
        left_of(test || number > len(seams) ? 1000 : seams[number - 1]);
        if (number > 1) left_of(seams[number - 2]);
    }
}

module printed_top() {
    engraved(opal) { section(upper_seams) diffuser(); diffuser_engraving(); }
    layer(opal, thin_ply) section(upper_seams) difference() { face(); face_engraving(); }
}

// Upside down, as it is printed and wired.
module printed_grid() mirror([0, 1, 0]) {
    layer(0, opal) section(upper_seams) seats();
    layer(opal, ply) section(upper_seams) walls_1();
    layer(opal + ply, ply) section(upper_seams) walls_2();
}

module printed_base() {
    engraved(ply) { section(base_seams) floor_plate(); floor_engraving(); }
    layer(ply, ply) section(base_seams) walls_3();
    if (!test && number == 1) console_walls();
}

module printed_deck() { engraved(ply) { deck(); deck_engraving(); } layer(ply, ply) dock(); }
module printed_piece() { layer(0, thin_ply) piece_base(); layer(thin_ply, ply) piece_ring(); }
module printed_cap() engraved(ply) { piece_cap(); piece_cap_engraving(); }
module printed_tray() { layer(0, tray_floors * ply) tray_floor(); layer(tray_floors * ply, ply) tray_wells(); }
module printed_shaker() { layer(0, ply) shaker_floor(); layer(ply, pocket_rings * ply) shaker_ring(); }
