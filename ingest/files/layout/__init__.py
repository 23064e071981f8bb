"""Finds the table in a grid of text.

`rows` drops what is not data, such as `totals`, and ends the table where `stacks` finds another.
`headers` finds where the header starts and ends, and `first_row` tells whether there is one, from
the features of `cells`.
"""
