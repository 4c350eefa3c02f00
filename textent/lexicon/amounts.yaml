# The words of quantities. Phrases are in lower case, spaced as the parser splits them.
scales:
  1e2: hundred
  1e3: thousand, k
  1e5: lakh
  1e6: million, mln, mn, mil
  1e7: crore
  1e9: billion, bn, bln
  1e12: trillion, tn, trn
  12: dozen
# After a currency sign, where they cannot be metres or bytes.
money_scales:
  1e6: m, m.
  1e9: b, b.
counts:
  2: a pair of, a couple of, twice, both
  3: a trio of, thrice
  500000: half a million
  500000000: half a billion
  6: half a dozen
denominators:
  2: half, halves
  3: third, thirds
  4: quarter, quarters, fourth, fourths
  5: fifth, fifths
  6: sixth, sixths
  8: eighth, eighths
  10: tenth, tenths
# The least and the most that each can mean.
vague:
  20 200: dozens, tens
  40 250: scores of
  150 2000: hundreds, several hundred, a few hundred
  1500 100000: thousands, several thousand, a few thousand
  15000 150000: tens of thousands
  150000 1000000: hundreds of thousands
  1.5e6 1e9: millions, several million, a few million
  1.5e7 1.5e8: tens of millions
  1.5e8 1e9: hundreds of millions
  1.5e9 1e12: billions, several billion
bounds:
  above: >-
    more than, over, above, in excess of, upwards of, greater than, well over, just over, higher than,
    longer than, older than, larger than, exceeding, >
  below: less than, fewer than, under, below, lower than, shorter than, younger than, smaller than, <
  at least: at least, no less than, no fewer than, not less than, not fewer than, a minimum of
  at most: at most, up to, no more than, not more than, a maximum of
  about: >-
    about, around, approximately, roughly, some, an estimated, close to, circa, approx., ~,
    as many as, as much as, as high as, as few as, as little as
  nearly: nearly, almost, just under
  exactly: exactly, precisely, a total of
bounds_after:
  at least: or more, +, or over, or above, or older, or higher
  at most: or less, or fewer, or under, or below, or younger
  about: or so
currencies:
  USD: $, us$, us $, u.s. $, usd, dollar, dollars, us dollars, u.s. dollars
  EUR: €, eur, euro, euros
  GBP: £, gbp, pounds sterling, sterling, british pounds
  JPY: ¥, jpy, yen
  CNY: yuan, renminbi, rmb
  INR: ₹, rs, rupee, rupees
  CHF: chf, franc, francs
  RUB: rouble, roubles, ruble, rubles
  AUD: a$, aud, australian dollars
  CAD: c$, cad, canadian dollars
  cent: cent, cents
  penny: penny, pence
# What the first unit is worth in the second. Pounds may be weight or money.
exchanges:
  0.01: cent USD, cent EUR, penny GBP
  1: pound GBP
# By Pint's names.
units:
  percent: "%, percent, per cent, pct, pc"
  millimeter: mm, millimeter, millimeters, millimetre, millimetres
  centimeter: cm, centimeter, centimeters, centimetre, centimetres
  meter: m, m., meter, meters, metre, metres
  kilometer: km, kms, kilometer, kilometers, kilometre, kilometres
  inch: inch, inches
  foot: ft, foot, feet
  yard: yd, yard, yards
  mile: mi, mile, miles
  nautical_mile: nautical mile, nautical miles
  milligram: mg, milligram, milligrams
  gram: g, gram, grams, grammes
  kilogram: kg, kgs, kilo, kilos, kilogram, kilograms
  metric_ton: tonne, tonnes, ton, tons, metric ton, metric tons
  ounce: oz, ounce, ounces
  pound: lb, lbs, pound, pounds
  milliliter: ml, milliliters, millilitres
  liter: liter, liters, litre, litres
  gallon: gallon, gallons
  pint: pint, pints
  oil_barrel: barrel, barrels
  meter ** 3: cubic meters, cubic metres
  meter ** 2: square meters, square metres, sq m
  foot ** 2: square feet, square foot, sq ft
  kilometer ** 2: square kilometers, square kilometres, sq km
  mile ** 2: square miles, square mile, sq miles
  acre: acre, acres
  hectare: ha, hectare, hectares
  second: second, seconds, secs
  minute: minute, minutes, min, mins
  hour: hour, hours, hr, hrs
  day: day, days
  week: week, weeks
  fortnight: fortnight, fortnights
  month: month, months
  year: year, years, yrs
  decade: decade, decades
  century: century, centuries
  mile / hour: mph, miles per hour, miles an hour
  kilometer / hour: >-
    kph, kmh, km / h, km/h, kilometers per hour, kilometres per hour, kilometers an hour, kilometres an hour
  knot: knot, knots
  degree_Celsius: ° c, ° c., celsius, degrees celsius, degrees c, degrees centigrade
  degree_Fahrenheit: ° f, ° f., fahrenheit, degrees fahrenheit, degrees f
  watt: watt, watts
  kilowatt: kw, kilowatt, kilowatts
  megawatt: mw, megawatt, megawatts
  gigawatt: gw, gigawatt, gigawatts
  megabyte: mb, megabyte, megabytes
  gigabyte: gb, gigabyte, gigabytes
  terabyte: tb, terabyte, terabytes
