-- An archive of schema version 1. Every later release must open it whole, so never change this file.
PRAGMA journal_mode = WAL;
PRAGMA user_version = 1;
CREATE TABLE entries (
    key TEXT NOT NULL PRIMARY KEY,
    sequence INTEGER NOT NULL,
    number INTEGER UNIQUE,
    unfinished INTEGER NOT NULL,
    body BLOB NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE INDEX by_sequence ON entries (sequence);
CREATE INDEX unfinished_by_sequence ON entries (sequence) WHERE unfinished;
INSERT INTO entries VALUES ('game/a', 1, 1, 0, CAST('{"key":"a","started":1700000000.0,"names":{"light":"Zoë"},"notes":{},"rules":{"name":"finkel","board":"ur","squares":["A1","A2","A3","A4","A7","A8","B1","B2","B3","B4","B5","B6","B7","B8","C1","C2","C3","C4","C7","C8"],"rosettes":["A1","A7","B4","C1","C7"],"route":"bell","light":["A4","A3","A2","A1","B1","B2","B3","B4","B5","B6","B7","B8","A8","A7"],"dark":["C4","C3","C2","C1","B1","B2","B3","B4","B5","B6","B7","B8","C8","C7"],"pieces":1,"dice":4,"none_marked":0,"safe_rosettes":true,"again_on_rosette":true,"again_on_capture":false,"opening":"light","entry":"thrown"},"start":null,"roll_off":[],"turns":[[2,"start"],[1,"start"],[2,"A3"],[3,"A1"],[1,"C4"],[1,"B3"],[1,"B4"],[3,"C3"],[2,"B5"],[1,"B1"],[0,null],[1,"B2"],[0,null],[2,"B3"],[3,"B7"],[3,null],[2,"B5"],[2,null],[3,"B7"],[2,null],[3,null],[2,null],[1,"A7"]],"roll":null,"winner":"light"}' AS BLOB), 2439148243);
INSERT INTO entries VALUES ('bookmark', 7, NULL, 0, CAST('{"current":"c","unbegun":null,"remembered":{"sound":false}}' AS BLOB), 917037916);
INSERT INTO entries VALUES ('game/b', 3, 2, 1, CAST('{"key":"b","started":0,"names":{},"notes":{},"rules":{"name":"blitz","board":"ur","squares":["A1","A2","A3","A4","A7","A8","B1","B2","B3","B4","B5","B6","B7","B8","C1","C2","C3","C4","C7","C8"],"rosettes":["A1","A7","B4","C1","C7"],"route":"murray","light":["A4","A3","A2","A1","B1","B2","B3","B4","B5","B6","B7","C7","C8","B8","A8","A7","B7","B6","B5","B4","B3","B2","B1","C1","C2","C3","C4"],"dark":["C4","C3","C2","C1","B1","B2","B3","B4","B5","B6","B7","A7","A8","B8","C8","C7","B7","B6","B5","B4","B3","B2","B1","A1","A2","A3","A4"],"pieces":2,"dice":4,"none_marked":0,"safe_rosettes":false,"again_on_rosette":true,"again_on_capture":true,"opening":"light","entry":"first"},"start":[[0,5],[0,7],"dark"],"roll_off":[],"turns":[[2,"B3"],[3,"B1"],[2,"start"],[1,"start"]],"roll":null,"winner":null}' AS BLOB), 2640183321);
INSERT INTO entries VALUES ('game/c', 5, 3, 1, CAST('{"key":"c","started":1600000000.0,"names":{},"notes":{"discarded":[3]},"rules":{"name":"stellar","board":"ur","squares":["A1","A2","A3","A4","A7","A8","B1","B2","B3","B4","B5","B6","B7","B8","C1","C2","C3","C4","C7","C8"],"rosettes":["A1","A7","B4","C1","C7"],"route":"bell","light":["A4","A3","A2","A1","B1","B2","B3","B4","B5","B6","B7","B8","A8","A7"],"dark":["C4","C3","C2","C1","B1","B2","B3","B4","B5","B6","B7","B8","C8","C7"],"pieces":5,"dice":4,"none_marked":0,"safe_rosettes":true,"again_on_rosette":true,"again_on_capture":false,"opening":"roll-off","entry":"thrown"},"start":null,"roll_off":[2,1],"turns":[[0,null],[2,"start"],[3,"start"],[2,"C3"]],"roll":null,"winner":null}' AS BLOB), 1093329144);
