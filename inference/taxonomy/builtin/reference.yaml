Reference:
  description: A list of allowed values that other tables refer to.
  aliases: lookup, lookup table, code list, enum, reference data, lkp, lut
  kinds: channel, shipping method, payment term, method, mode, ship method, attribute
  attributes: code, name, description, sort order

Category:
  parents: Reference
  description: A class that things are sorted into.
  iri: https://schema.org/CategoryCode
  aliases: type, kind, classification, kategorie, categoria, categorie
  kinds: subcategory, group, segment, product line, theme, class, aisle
  attributes: category id, category name, parent category, description
  examples: Electronics; Clothing; Home & Garden; Sports; Beverages; Toys

Genre:
  parents: Reference
  description: A style of music, film or writing.
  attributes: genre id, name
  examples: Rock; Jazz; Comedy; Horror; Classical; Science Fiction

Tag:
  parents: Reference
  description: A label attached to things.
  aliases: label
  kinds: keyword, topic, hashtag
  attributes: tag id, name, slug

Status:
  parents: Reference
  description: A stage in a process.
  kinds: stage, priority, reason
  attributes: status code, name, description
  examples: Pending; Active; Approved; Cancelled; Closed

Role:
  parents: Reference
  description: What a user may do.
  iri: https://schema.org/Role
  aliases: access right
  kinds: permission, privilege, policy, access rule
  attributes: role name, permission, description
  examples: Administrator; Editor; Viewer; Owner

Occupation:
  parents: Reference
  description: A kind of job.
  iri: https://schema.org/Occupation
  aliases: job title, profession, job, title
  kinds: position, skill
  attributes: occupation, code, median wage, employment, min salary, max salary
  examples: Accountants and Auditors; Electricians; Registered Nurses; Carpenters; Librarians

Industry:
  parents: Reference
  description: A branch of the economy.
  aliases: sector
  attributes: industry, naics code, sic code
  examples: Agriculture; Manufacturing; Construction; Retail Trade; Mining

Field of Study:
  parents: Reference
  description: An academic subject.
  aliases: discipline
  kinds: major, subject
  attributes: major, category, graduates
  examples: Economics; Biology; Mechanical Engineering; Philosophy; History

Language:
  parents: Reference
  description: A human language.
  iri: https://schema.org/Language
  aliases: sprache, langue, idioma
  kinds: locale, culture
  attributes: language, iso 639 code, speakers, family, native name
  examples: English; Spanish; Mandarin Chinese; Arabic; Hindi; Portuguese; Swahili; German

Currency:
  parents: Reference
  description: A unit of money.
  aliases: währung, devise, moneda
  attributes: currency, currency code, symbol, exchange rate, per usd, country
  examples: US Dollar; Euro; Japanese Yen; Pound Sterling; Swiss Franc; Indian Rupee; Mexican Peso;
    Kuwaiti Dinar
  values: USD EUR GBP JPY

Unit:
  parents: Reference
  description: A unit of measure.
  aliases: unit of measure, uom, unit measure, measurement unit
  attributes: unit, symbol, conversion factor
  examples: kilogram; metre; litre; inch; joule

Calendar Date:
  parents: Reference
  description: Days or periods, with their parts.
  aliases: date, date dimension, period, fiscal period, calendar
  kinds: time slot, semester
  attributes: date key, day of week, month, quarter, year, is weekend, week number, hour, minute,
    monday, tuesday, is holiday

Time Zone:
  parents: Reference
  description: A zone of standard time.
  aliases: timezone
  attributes: time zone, utc offset, abbreviation
  examples: Europe/London; America/New_York; Pacific Standard Time

Tax Rate:
  parents: Reference
  description: A rate of tax.
  aliases: tax, vat rate
  attributes: tax code, rate, jurisdiction

Ledger Account:
  parents: Reference
  description: A heading in the books.
  aliases: chart of accounts, gl account
  attributes: account code, account name, account type
  examples: Accounts Receivable; Cost of Goods Sold; Retained Earnings

Color:
  parents: Reference
  description: A named colour.
  aliases: colour
  attributes: color name, hex, rgb
  examples: Red; Navy Blue; Olive; Magenta; Beige

Format:
  parents: Reference
  description: A format of file or medium.
  aliases: mime type, file format
  kinds: media type, file type
  attributes: format, extension, mime type
  examples: JPEG image; MPEG audio file; PDF document

Term:
  parents: Reference
  description: A word and its meaning.
  iri: https://schema.org/DefinedTerm
  aliases: word, glossary, dictionary, vocabulary, data dictionary
  kinds: translation, abbreviation, concept
  attributes: term, definition, part of speech, frequency, translation

Given Name:
  parents: Reference
  description: A first name or surname, and how common it is.
  aliases: baby name
  kinds: surname
  attributes: name, sex, year, count, rank, meaning, baby name, births, frequency, share, ethnicity
  examples: Olivia; Noah; Emma; Liam; Sophia; James

Religion:
  parents: Reference
  description: A faith.
  aliases: denomination
  attributes: religion, adherents, percentage
  examples: Christianity; Islam; Hinduism; Buddhism; Roman Catholic

Ethnic Group:
  parents: Reference
  description: A people.
  aliases: ethnicity
  kinds: tribe
  attributes: ethnic group, percentage, country
  examples: Han Chinese; Hispanic; Kurdish; Yoruba; Maori

Sport:
  parents: Reference
  description: A sport or pastime.
  kinds: hobby, exercise
  attributes: sport, players, equipment
  examples: Football; Tennis; Swimming; Archery; Basketball
