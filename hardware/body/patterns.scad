// The inlay, drawn after the motifs of the board from the Royal Cemetery at Ur. Mostly lines, so that light gets by.

line = 0.9;

module outline() difference() { children(); offset(delta = -line) children(); }
module ring(d) outline() circle(d = d, $fn = d > 12 ? 40 : 18);
module dot(d) circle(d = d, $fn = 12);
module around(count) for (i = [0 : count - 1]) rotate(i * 360 / count) children();
module quarters(reach) for (x = [-reach, reach], y = [-reach, reach]) translate([x, y]) children();
module quincunx(reach) { children(); quarters(reach) children(); }

// Pointed at both ends, and lying along x.
module almond(length, width)
    polygon([for (side = [1, -1], i = [0 : 7]) side * [length * (i / 8 - 0.5), width / 2 * sin(i * 22.5)]]);

module petal() translate([10.8, 0]) children();

module rosette() {
    ring(6.4);
    dot(2.4);
    around(8) petal() outline() almond(13.6, 6.6);
    around(4) petal() almond(6.6, 2.2);
    rotate(45) around(4) petal() dot(2.2);
    rotate(22.5) around(8) translate([16, 0]) dot(1.8);
}

module eyes() {
    quarters(7.2) rotate(90) { outline() almond(13, 7.6); dot(2.8); }
    for (y = [-14 : 4 : 14]) translate([0, y]) circle(d = 2.8, $fn = 4);
    for (x = [-15, 15]) translate([x, 0]) circle(d = 2.8, $fn = 4);
}

module circles() quincunx(8) { ring(9.4); dot(3.6); }

module lattice() quarters(6.4) { outline() square(11, center = true); quincunx(2.5) dot(1.8); }

module lozenge() {
    for (d = [34, 14]) outline() circle(d = d, $fn = 4);
    dot(3.6);
    around(4) { translate([11.4, 0]) dot(2.2); translate([5.7, 5.7]) dot(2.2); translate([11.4, 11.4]) dot(2.2); }
}

// By position along the lane. A rosette takes the place of any of them.
outer_motifs = ["eyes", "eyes", "circles", "eyes", "", "", "circles", "lozenge"];
middle_motifs = ["lozenge", "circles", "lattice", "eyes", "circles", "lattice", "eyes", "circles"];

module motif(cell) {
    name = cell[2] ? "rosette" : (cell[1] == 1 ? middle_motifs : outer_motifs)[cell[0]];
    if (name == "rosette") rosette();
    if (name == "eyes") eyes();
    if (name == "circles") circles();
    if (name == "lattice") lattice();
    if (name == "lozenge") lozenge();
}

// A band of teeth along x.
module teeth(length) {
    count = round(length / 10);
    step = length / count;
    for (i = [0 : count - 1]) translate([(i + 0.5) * step, 0]) {
        polygon([[-3.2, -2], [3.2, -2], [0, 2]]);
        if (i > 0) translate([-step / 2, 1]) dot(1.8);
    }
}

module label(words, size = 5)
    text(words, size = size, font = "DejaVu Sans:style=Bold", halign = "center", valign = "center", $fn = 12);

module arrow() polygon([[6, 0], [0, 6], [0, 2.2], [-6, 2.2], [-6, -2.2], [0, -2.2], [0, -6]]);
