"""Which tables a question needs, from their names, types and keys. It sees no cell.

`questions` reads a question's words, `index` finds the tables that have them, `features` describes
the best few, and `ranking` scores those.
"""
