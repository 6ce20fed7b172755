// Every size in the kit, in millimetres and degrees. The magnet calculation, the drawings and the tests read this
// file too, so keep each line to `name = arithmetic;`.
// x runs along the lanes from position 1, y from lane A to lane C, and z up from the underside of the floor.

/* [Stock] */
ply = 3;
thin_ply = 1.5;
opal = 2;
sheet = [600, 400];
bed = 220;
engraving = 0.4;            // its depth in a printed part
key_gap = 0.2;              // between two printed sections

/* [Bought parts] */
magnet = [10, 2];           // diameter, height
reed_glass = [14, 2.3];     // length, diameter
reed_lengths = [36, 45];    // the shortest and longest, from tip to tip
reed_lead = 0.6;
bare_wire = 0.6;
lead_wire = 1.6;            // over its insulation
strip = [10, 2.2];          // width, height over a pixel
pixel = 5;
pixel_pitch = 1000 / 60;
sensor_head = [10.2, 5.8];
small_button = 12;
roll_button = 24;
jack = 12;
screw = 3;
screw_length = 20;
pi_screw = 2.5;
foot = 4;

/* [Board] */
pitch = 3 * pixel_pitch;
wall = 3;
margin = 16;                // from the squares to the edge
channel = 6.5;              // for wires, in the margin beside lane A
end_channel = 10;           // and in the margins at the ends
wire_gap = 2;               // where a bare wire crosses a wall
well = 38;                  // the recess that centres a piece
window = 40;                // in the seat plate, under the well
clearance = 0.4;            // added to a hole's diameter
screws = [0, 2.5 * pitch, 4 * pitch, 5.5 * pitch, 8 * pitch];
// No two layers part at one place, so the screws make the printed sections into one stiff board.
base_seams = [pitch, 5 * pitch];
upper_seams = [3 * pitch, 6 * pitch];

/* [Reed seat] */
// A magnet straight above a reed does not close it. On the diagonal, an uncut reed fits inside its cell.
reed_angle = 45;
reed_offset = 10.5;
seat = [reed_glass[0] + 1.4, reed_glass[1] + 0.6];
seat_bar = 8;
lane_joint = -6;            // the two solder joints, along the reed's line from the square's centre
diode_joint = 27;
joint_hole = 4.5;           // keeps the iron off the plastic

/* [Heights] */
walls_3_z = ply;
walls_2_z = 2 * ply;
walls_1_z = 3 * ply;
seats_z = 4 * ply;
diffuser_z = seats_z + opal;
face_z = diffuser_z + opal;
reed_z = seats_z - reed_lead / 2;

/* [Pieces and trays] */
piece = 28;
magnet_z = thin_ply + magnet[1] / 2;    // the magnet's centre above the piece's underside
tray_well = piece + 2;
tray_pitch = tray_well + 3;
tray_rim = 4;
// The thick floor and the feet lift the magnets toward the reeds' plane, where they have no field along a reed.
tray_floors = 2;

/* [Shaker] */
coin = 18;
pocket = 24;
pocket_pitch = 28;
pocket_rings = 7;           // layers of ply: a coin must have room to turn over
shaker = 60;
sensor_hole = 11;
peep_hole = 16;

/* [Console] */
console = 130;
console_height = 55;        // inside: the length of its standoffs
ledge = 3;                  // of the floor and the deck, outside the walls
posts = [[-134, -4], [-28, -4], [-134, 154], [-28, 154]];
dock_at = [-101, 75];
roll_at = [-39, 75];
undo_at = [-39, 40];
menu_at = [-39, 110];
keys_at = [[-121, 4], [-101, 4], [-81, 4], [-61, 4], [-41, 4]];
jack_at = [75, 16];         // y and z, in the end wall
pi_at = [-124, 153];        // the mounting hole nearest header pin 1, on every model
driver_at = [-120, -2];
// The room that each part needs, with its plugs and bent wires.
pi_zero_room = [65, 30, 33];
pi_4_room = [87, 56, 24];
hat_room = [65, 56, 42];    // on any Pi
driver_room = [80, 60, 28];
sensor_room = [14, 49, 12];
small_button_room = [17, 20];   // diameter, depth under the deck
roll_button_room = [30, 33];
jack_room = [16, 22];
