"""Where released things were, and where they are now. Nothing in ur_pi itself uses the old spellings.

Only what a release promised needs a line here. tests/released/ fails if one is missing.
"""

MOVED_MODULES: dict[str, str] = {
    "ur_pi.archive.journal": "ur_pi.archive.storage.journal",
    "ur_pi.archive.library": "ur_pi.archive.storage.library",
    "ur_pi.archive.packing": "ur_pi.archive.storage.packing",
    "ur_pi.archive.trace": "ur_pi.archive.traces.reader",
}

RENAMED: dict[str, str] = {
    "ur_pi.diagnose.selftest:Fault": "ur_pi.diagnose.selftest:Defect",
    "ur_pi.diagnose.selftest:Verdict": "ur_pi.diagnose.selftest:SelftestResult",
    "ur_pi.table.counsel:Question": "ur_pi.table.turn.state:Question",
    "ur_pi.table.effects:Paired": "ur_pi.table.effects:PairingAllowed",
    "ur_pi.table.effects:Record": "ur_pi.table.effects:TurnPlayed",
    "ur_pi.table.events:Advice": "ur_pi.table.events:AdviceGiven",
}
"""Names that were changed or have left their module, as "old.module:Old": "new.module:New"."""
