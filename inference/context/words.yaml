# How questions are worded. `_` is a space. Refit the model `context` after a change.

# These say nothing about any table.
fillers: >-
  a about above across after all along also an and any are as at be been before being below between
  both but by can corresponding could did different distinct do does each eight either ever every few
  fewer fewest five for four from greater had has have having he her here his how i if in into is it
  its least less many me more most much my never nine no nor not of on once one only or other our
  over per please s same seven she should six so some such t tell ten than that the their them then
  there these they this those three through to too two under unique up us was we were what when where
  whether which while who whom whose why will with within without would you your

# Nor do these, when they begin a clause. Elsewhere they may name a table: a show, a return.
requests: >-
  calculate compute count display find get give list name order provide report retrieve return select
  show sort

# How to count or sort the answer.
phrases: >-
  number_of numbers_of order_by ordered_by sorted_by grouped_by in_order in_the_order ascending
  ascending_order descending descending_order increasing_order decreasing_order reverse_order
  reversed_order alphabetical alphabetical_order alphabetic_order lexicographical_order

# These count half. They are more often about the answer than about a column.
weak: >-
  average best biggest common detail first frequent greatest highest id information largest last
  lowest max maximum mean min minimum name number often record smallest sum top total

# A header that ends in one of these refers to a thing, and says nothing about it.
keys: id key code

# The word for what another implies.
implied: >-
  who=person whom=person whose=person when=date earliest=date latest=date recent=date recently=date
  old=age older=age oldest=age young=age younger=age youngest=age aged=age born=birth heavy=weight
  heavier=weight heaviest=weight lighter=weight lightest=weight weigh=weight weighs=weight
  tall=height taller=height tallest=height long=length longer=length longest=length shorter=length
  shortest=length cheap=price cheaper=price cheapest=price expensive=price male=gender males=gender
  female=gender females=gender men=gender women=gender populous=population populated=population
  inhabitants=population earn=salary earns=salary sold=sale selling=sale revenue=sale fastest=speed
  slowest=speed buy=order buys=order bought=order purchased=order
