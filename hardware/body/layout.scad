// Made by `make hardware` from the daemon's board and its default leds.order.

// Position, lane and whether it is a rosette.
squares = [
    [0, 0, true],
    [1, 0, false],
    [2, 0, false],
    [3, 0, false],
    [6, 0, true],
    [7, 0, false],
    [0, 1, false],
    [1, 1, false],
    [2, 1, false],
    [3, 1, true],
    [4, 1, false],
    [5, 1, false],
    [6, 1, false],
    [7, 1, false],
    [0, 2, true],
    [1, 2, false],
    [2, 2, false],
    [3, 2, false],
    [6, 2, true],
    [7, 2, false],
];

// Pixel from the console's end, lane and kind.
notch_lights = [
    [12, 0, "start"],
    [13, 0, "die"],
    [14, 0, "die"],
    [15, 0, "die"],
    [16, 0, "die"],
    [17, 0, "home"],
    [12, 2, "start"],
    [13, 2, "die"],
    [14, 2, "die"],
    [15, 2, "die"],
    [16, 2, "die"],
    [17, 2, "home"],
];
