// Open this file. Sizes are in dimensions.scad, and `make hardware` exports every part.

// "cut NAME", "engrave NAME", "print NAME" or "view NAME", with a name from the lists below.
show = "view board";
// The one-square test piece in place of the board.
test = false;
// Which printed section, from the console's end.
number = 1; // [1:3]

// A printed console is one piece, and needs no joints.
printed = show == "print base";

include <dimensions.scad>
include <layout.scad>
include <patterns.scad>
include <board.scad>
include <console.scad>
include <loose.scad>
include <printed.scad>
include <views.scad>

if (show == "cut face") face();
if (show == "cut diffuser") diffuser();
if (show == "cut seats") seats();
if (show == "cut walls-1") walls_1();
if (show == "cut walls-2") walls_2();
if (show == "cut walls-3") walls_3();
if (show == "cut floor") floor_plate();
if (show == "cut console-side") console_side();
if (show == "cut console-end") console_end();
if (show == "cut console-inner-end") console_inner_end();
if (show == "cut deck") deck();
if (show == "cut dock") dock();
if (show == "cut piece-base") piece_base();
if (show == "cut piece-ring") piece_ring();
if (show == "cut piece-cap") piece_cap();
if (show == "cut tray-floor") tray_floor();
if (show == "cut tray-wells") tray_wells();
if (show == "cut shaker-floor") shaker_floor();
if (show == "cut shaker-ring") shaker_ring();
if (show == "cut shaker-lid") shaker_lid();
if (show == "cut coin") coin_disc();

if (show == "engrave face") face_engraving();
if (show == "engrave diffuser") diffuser_engraving();
for (name = ["seats", "walls-1", "walls-2", "walls-3"]) if (show == str("engrave ", name)) tag(name);
if (show == "engrave floor") floor_engraving();
if (show == "engrave deck") deck_engraving();
if (show == "engrave piece-cap") piece_cap_engraving();

if (show == "print top") printed_top();
if (show == "print grid") printed_grid();
if (show == "print base") printed_base();
if (show == "print deck") printed_deck();
if (show == "print piece") printed_piece();
if (show == "print piece-cap") printed_cap();
if (show == "print tray") printed_tray();
if (show == "print shaker") printed_shaker();
if (show == "print shaker-lid") layer(0, ply) shaker_lid();
if (show == "print coin") layer(0, thin_ply) coin_disc();

if (show == "view board") view_board();
if (show == "view layers") view_layers();
if (show == "view console") view_console();
if (show == "view piece") view_piece();
if (show == "view shaker") view_shaker();
if (show == "view sensors") view_sensors();
