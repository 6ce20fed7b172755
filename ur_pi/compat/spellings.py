"""Where released things were, and where they are now. Nothing in ur_pi itself uses the old spellings.

Only what a release promised needs a line here. tests/released/ fails if one is missing.
"""

MOVED_MODULES: dict[str, str] = {
    "ur_pi.archive.journal": "ur_pi.archive.storage.journal",
    "ur_pi.archive.library": "ur_pi.archive.storage.library",
    "ur_pi.archive.packing": "ur_pi.archive.storage.packing",
    "ur_pi.archive.trace": "ur_pi.archive.traces.reader",
    "ur_pi.archive.trace_head": "ur_pi.archive.traces.head",
    "ur_pi.archive.trace_words": "ur_pi.archive.traces.lines",
    "ur_pi.diagnose.selftest.verdict": "ur_pi.diagnose.selftest.result",
}

RENAMED: dict[str, str] = {
    "ur_pi.archive.trace:Entry": "ur_pi.archive.traces.reader:TimedEvent",
    "ur_pi.config.schema:DirectSection": "ur_pi.drivers.wirings.direct:DirectWiring",
    "ur_pi.config.schema:MatrixSection": "ur_pi.drivers.wirings.matrix:MatrixWiring",
    "ur_pi.config.schema:SerialSection": "ur_pi.drivers.wirings.serial:SerialWiring",
    "ur_pi.config.schema:ShiftSection": "ur_pi.drivers.wirings.shift:ShiftWiring",
    "ur_pi.devices.strips:SpiBus": "ur_pi.drivers.ports:SpiBus",
    "ur_pi.devices.wirings:Wiring": "ur_pi.drivers.wirings.base:Reader",
    "ur_pi.diagnose.selftest.verdict:Fault": "ur_pi.diagnose.selftest.result:Defect",
    "ur_pi.diagnose.selftest.verdict:Verdict": "ur_pi.diagnose.selftest.result:SelftestResult",
    "ur_pi.diagnose.selftest:Fault": "ur_pi.diagnose.selftest:Defect",
    "ur_pi.diagnose.selftest:Verdict": "ur_pi.diagnose.selftest:SelftestResult",
    "ur_pi.opponent.review:Option": "ur_pi.opponent.review:RatedMove",
    "ur_pi.table.counsel:Question": "ur_pi.table.turn.state:Question",
    "ur_pi.table.effects:Paired": "ur_pi.table.effects:PairingAllowed",
    "ur_pi.table.effects:Record": "ur_pi.table.effects:TurnPlayed",
    "ur_pi.table.events:Advice": "ur_pi.table.events:AdviceGiven",
}
"""Names that were changed or have left their module, as "old.module:Old": "new.module:New"."""
