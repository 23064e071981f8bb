# Entries are separated by spaces, and `_` is a space within one.

# What people and spreadsheets put where a number or a date is missing. Capitals do not matter.
no_value: >-
  n/a n.a. n.a na nan nat n/d n.d. n.v. k.a. k._a. s/d s.o. nvt n.v.t. none nil null (null) <na>
  (blank) - -- --- – — ? . .. ... … unknown missing tbd tba not_available not_applicable no_data
  #n/a #div/0! #value! #ref! #name? #num! #null! #spill! #calc! #error! #nv #wert! #bezug! #zahl!
  #valeur! #¡div/0! #¡valor! #n/d

# Signs that may stand before or after a number. Those of the first list go with a decimal point.
point_currencies: $ £ ¥ ￥ ₹ ₩ ₪ ₱ ₦ ฿ US$ A$ AU$ C$ CA$ NZ$ HK$ S$ Rs Rs.
currencies: € ₽ ₺ ₴ ₫ R$ kr kr. zł Kč Ft lei лв руб. Fr. Rp 円 元

# These need a space, since USD100 may well be a code.
currency_codes: USD EUR GBP CHF JPY CNY INR CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL MXN ZAR SGD HKD

# With the currencies, these make up a row of units under a header.
units: >-
  % ‰ pct percent prozent euro euros dollar dollars teur keur thousand thousands million millions tsd
  mio mrd 000 000s pcs pc pieces each ea units count number qty stück stk anzahl pièces unidades
  persons personen people mg g kg t lb lbs oz tonnes tons nm µm mm cm m km in ft mi miles m2 m² km2
  km² ha m3 m³ ml l gal ms s sec seconds min minutes h hr hrs hours std stunden d days tage weeks
  months yr years jahre mph kmh rpm hz khz mhz w kw mw wh kwh mwh j kj kcal v mv kv ma pa hpa kpa
  mpa bar mbar psi mmhg bpm k °c °f ° deg degc rad mol mmol ppm ppb db kb mb gb
unit_labels: unit units uom einheit einheiten unité unités unidad unidades unità eenheid enhet

totals: >-
  total totals sum summe gesamt gesamtsumme gesamtergebnis insgesamt
  totale totali totaux totales somme suma soma totaal totalt summa yhteensä razem ogółem
  celkem összesen toplam итого всего 合計 合计 総計 总计 합계
grand: grand gran general général geral generale overall all amount
subtotals: subtotal subtotals zwischensumme subtotaal subtotale 小計 小计

# Last words of the headers of columns whose digits are grouped, but are no amounts.
codes: >-
  id no nr num number nummer code key ref phone tel telephone telefon telefono mobile fax zip plz
  account konto kundennummer artikelnummer dni rut cedula documento nif siren ip

# Those of columns in which 1.10 is not 1.1, and 1,2 is a list.
no_amounts: version versions versione versao versie wersja firmware ids codes

dates: date dob datum fecha
