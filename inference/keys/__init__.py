"""Primary keys, and the columns that refer to keys though no constraint says so.

A scan finds each table's primary key and keeps a sketch of each column. Names and values then make
some keys a column's candidates, and two fitted scorers choose: the first sees one pair, and the
second also sees what the first made of the rest of the schema.
"""
