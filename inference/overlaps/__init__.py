"""Tables whose rows are another's things over again: copies, snapshots and subsets.

Shared headers and values make a few candidates of each table. Their sketches are compared, then
their rows where one database holds both, and a fitted model says whether the things are the same.
"""
