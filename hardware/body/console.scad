// The box at the board's end: the Pi and the driver board inside, the buttons and the shaker's dock on its deck.

console_left = -margin - console;
deck_z = ply + console_height;
// The walls' outer faces.
wall_x = [console_left + ledge, -margin];
wall_y = [ledge - margin, width + margin - ledge];
side_length = wall_x[1] - wall_x[0];
end_length = wall_y[1] - wall_y[0];
tab = 20;
// Each button: its label, where it is, and its thread.
buttons = concat(
    [["ROLL", roll_at, roll_button], ["UNDO", undo_at, small_button], ["MENU", menu_at, small_button]],
    [for (total = [0 : 4]) [str(total), keys_at[total], small_button]]
);

// Clear of the wires' way in, at one end, and of the jack in the middle.
function tabs(run) = [0.35 * run, 0.65 * run];

module tab_slots() {
    for (y = [wall_y[0] + ply / 2, wall_y[1] - ply / 2], x = tabs(side_length))
        translate([wall_x[0] + x, y]) square([tab + 0.2, ply + 0.2], center = true);
    for (x = [wall_x[0] + ply / 2, wall_x[1] - ply / 2], y = tabs(end_length))
        translate([x, wall_y[0] + y]) square([ply + 0.2, tab + 0.2], center = true);
}

module console_floor_holes() {
    if (!printed) tab_slots();
    for (post = posts) translate(post) hole(screw);
    for (x = [0, 58], y = [0, -23, -49]) translate(pi_at + [x, y]) hole(pi_screw);
}

// A wall lies along x, with the top of the floor at y = 0. Sides and ends interlock at the corners.
module panel(run, is_end) difference() {
    union() {
        square([run, console_height]);
        for (x = tabs(run)) box(x - tab / 2, -ply, x + tab / 2, console_height + ply);
    }
    if (!printed) for (x = [0, run - ply], third = is_end ? [1] : [0, 2])
        box(x, third * console_height / 3, x + ply, (third + 1) * console_height / 3);
    children();
}

module console_side() panel(side_length, false) for (x = [32 : 10 : side_length - 32]) box(x, 12, x + 3, 30);
module console_end() panel(end_length, true) translate([jack_at[0] - wall_y[0], jack_at[1] - ply]) hole(jack);
module console_inner_end() panel(end_length, true)
    for (span = exits) box(span[0] - wall_y[0], -1, span[1] - wall_y[0], 2 * ply);

module stand(x, y, turn) translate([x, y, ply]) rotate([90, 0, turn]) linear_extrude(ply) children();

module console_walls() {
    for (y = [wall_y[0] + ply, wall_y[1]]) stand(wall_x[0], y, 0) console_side();
    stand(wall_x[0], wall_y[0], 90) console_end();
    stand(wall_x[1] - ply, wall_y[0], 90) console_inner_end();
}

module deck() difference() {
    rounded(3) box(console_left, -margin, ledge - margin, width + margin);
    tab_slots();
    for (post = posts) translate(post) hole(screw);
    for (button = buttons) translate(button[1]) hole(button[2]);
    translate(dock_at) quarters(pocket_pitch / 2) square(sensor_head + [clearance, clearance], center = true);
}

module deck_engraving() {
    for (button = buttons) translate(button[1] + [0, button[2] / 2 + 8]) label(button[0], 4.5);
    translate([console_left + console / 2, 135]) rosette();
    translate(dock_at) for (coin = [0 : 3])
        translate([coin % 2 - 0.5, floor(coin / 2) - 0.5] * pocket_pitch + [0, 8]) label(str(coin + 1), 4.5);
}

module dock() translate(dock_at) difference() {
    offset(r = 5, $fn = 16) shaker_outline();
    offset(delta = 0.5) shaker_outline();
}
