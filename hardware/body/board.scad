// The board's layers, as flat outlines seen from above. With `test` set they are the one-square test piece.

cells = test ? [[0, 0, true]] : squares;
lamps = test ? [] : notch_lights;
columns = max([for (cell = cells) cell[0]]) + 1;
lanes = max([for (cell = cells) cell[1]]) + 1;
length = columns * pitch;
width = lanes * pitch;
channel_edge = wall / 2 + channel;
end_edge = wall / 2 + end_channel;
lane_wire_y = lane_joint * sin(reed_angle);
strip_gap = strip[0] + 1.5;
// Where the wires leave for the console: the positions' by the first span of y, and the rest by the second.
exits = [[-channel_edge, -wall / 2], [8, 32]];

module box(x0, y0, x1, y1) translate([x0, y0]) square([x1 - x0, y1 - y0]);
module rounded(r) offset(r = r, $fn = 16) offset(delta = -r) children();
module hole(d) circle(d = d + clearance, $fn = 32);
module at_cell(cell) translate([cell[0] + 0.5, cell[1] + 0.5] * pitch) children();
module each_cell() for (cell = cells) at_cell(cell) children();
module at_lamp(lamp) translate([(lamp[0] + 0.5) * pixel_pitch, (lamp[1] + 0.5) * pitch]) children();
module each_lane() for (lane = [0 : lanes - 1]) translate([0, (lane + 0.5) * pitch]) children();
module along_reed(distance) rotate(reed_angle) translate([distance, 0]) children();
module each_screw()
    for (x = test ? [pitch / 2] : screws, y = [4 - margin, width + margin - 4]) translate([x, y]) children();

module plate(left = -margin) difference() {
    rounded(3) box(left, -margin, length + margin, width + margin);
    each_screw() hole(screw);
}

// Says which way up a layer goes: every label reads from above, at the corner by A1.
module tag(name) translate([test ? 50 : 30, 4 - margin]) label(name, 3.5);

module face() difference() {
    plate();
    each_cell() { circle(d = well, $fn = 64); quarters(18.4) circle(d = 4, $fn = 16); }
    for (lamp = lamps) at_lamp(lamp) lamp_window(lamp);
}

module lamp_window(lamp) {
    if (lamp[2] == "start") rotate(180) arrow();
    if (lamp[2] == "home") circle(d = 12, $fn = 32);
    if (lamp[2] == "die") rotate(lamp[1] == 0 ? 90 : -90) translate([-1.5, 0]) circle(d = 13, $fn = 3);
}

module face_engraving() {
    each_cell() outline() square(pitch - wall, center = true);
    for (y = [0, 1]) translate([0, y * width]) mirror([0, 1 - y]) translate([0, 3.4]) teeth(length);
    for (x = [0, 1]) translate([x * length, 0]) mirror([x, 0]) rotate(90) translate([0, 3.4]) teeth(width);
}

module diffuser() plate();
module diffuser_engraving() for (cell = cells) at_cell(cell) motif(cell);

module seats() difference() {
    plate();
    each_cell() {
        difference() { circle(d = window, $fn = 40); along_reed(0) square([pitch, seat_bar], center = true); }
        along_reed(reed_offset) square(seat, center = true);
        for (joint = [lane_joint, diode_joint]) along_reed(joint) circle(d = joint_hole, $fn = 16);
    }
    for (lamp = lamps) at_lamp(lamp) square([pixel_pitch - wall - 1, 16], center = true);
}

module walls() difference() {
    plate();
    each_cell() square(pitch - wall, center = true);
    for (lamp = lamps) at_lamp(lamp) square([pixel_pitch - wall, pitch - wall], center = true);
    children();
}

// A layer has gaps either along the lanes or across them, never both, or it would fall to pieces. That also puts the
// lane wires and the position wires a layer apart, so both can be bare.
module walls_1() walls() each_lane() translate([0, lane_wire_y]) {
    box(-end_edge, -wire_gap / 2, length - pitch / 2, wire_gap / 2);
    box(-end_edge, -5, -wall / 2, 5);
}

module walls_2() walls() {
    for (cell = cells) translate([(cell[0] + 0.5) * pitch, 0])
        box(-wire_gap / 2, -channel_edge, wire_gap / 2, (cell[1] + 0.5) * pitch);
    side_channel();
    box(-margin - 1, exits[1][0], -wall / 2, exits[1][1]);
    box(-end_edge, exits[1][0], -wall / 2, width - pitch / 2 + strip_gap / 2);
    if (lanes > 1) box(length + wall / 2, (pitch - strip_gap) / 2, length + end_edge, (3 * pitch + strip_gap) / 2);
}

module walls_3() walls() {
    each_lane() box(-end_edge, -strip_gap / 2, length + end_edge, strip_gap / 2);
    side_channel();
}

module side_channel() box(-margin - 1, exits[0][0], length - pitch / 2 + 5, exits[0][1]);

module floor_plate() difference() {
    plate(test ? -margin : console_left);
    if (!test) console_floor_holes();
}

// Beside the strip: a tick at the middle pixel of each square, and the way that the data must run.
module floor_engraving() for (cell = cells) at_cell(cell) {
    for (y = [-8.5, 8.5]) translate([0, y]) square([line, 5], center = true);
    translate([0, 17]) rotate(cell[1] % 2 * 180) scale(0.7) arrow();
}
