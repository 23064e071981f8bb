# Words by which a column's name says that it refers to another table. All are singular.

# `customer_id` is surely a key or a reference, and `customer_no` or `customer_name` may be.
markers: id ids key pk fk sk uid uuid guid ref rowid oid idx
weak_markers: no nr num nbr number nummer numero code cd cod codigo name identifier
# Those that are also written without a break, as in `custkey` and `idcliente`.
attached_endings: id key num no nr code nummer
attached_beginnings: id fk cod
# Parts of a table's name that do not say what it lists.
table_noise: tbl table dim fact fct stg raw src lkp tlkp lookup master data list sheet ref
# `owner_type` says which table `owner_id` refers to.
type_words: type kind model table class entity module
# Words that only say which of two references to one table this is.
links: to from a b
# Numbers that are quantities or places in an order.
quantities: >-
  count total quantity amount number sum size length width height weight age year month day hour
  minute second rank rating score position order sort sequence priority level version depth point
  percent rate price cost max min average is has
# Integers that stand for one of a few states, often with no table.
states: status state type kind mode flag

# Roles that do not name their table, and the tables that can fill them.
roles: >-
  manager supervisor boss lead leader head rep representative agent salesperson salesman assignee
  approver handler clerk cashier technician operator owner author creator editor reviewer sender
  recipient receiver requester reporter follower followee friend buyer seller referrer sponsor
  mentor host organizer advisor modifier assigned report user
people: >-
  user member account person people profile customer employee staff personnel worker agent rep
  salesperson party contact faculty
# Roles that a row of the same table fills.
own_table_roles: >-
  parent previous next predecessor successor reply duplicate mother father spouse manager supervisor
  boss report root original
