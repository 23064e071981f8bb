# Words that bear on every type. Those of a single type are in types.yaml. `_` is a space.

# Reading a header.
prepositions: of for in per at on to from with de del du d
# `city_name` and `country_code` are still a city and a country.
transparent: >-
  name code text value label abbreviation full short long number no nummer plain encrypted enc
  masked
# What can follow the word that a header is about, such as a unit.
trailing: optional raw old new en english string str txt info s c g kg mg cg m km mm cm ft mi lb
# A header that starts so is about that, whatever follows: `is_mobile`, `number_of_cities`.
leading: is has number_of no_of nombre_de anzahl
# In Spanish and French the qualifier comes second: `precio_venta`.
romance_heads: precio importe fecha cantidad tipo ciudad prix montant ville
# These mean something else in the singular.
only_plural: births days hours minutes seconds units sales points tags movies cookies
# Anything can be called by the headers of these types.
vague_types: identifier code category
meaningless: col column field attribute var value data unnamed header
# These make a column a person's own, whatever its table is about.
private: home personal private residential residence birth shipping

# Reading cells.
yes_or_no: true false yes no oui non ja nein si sí
