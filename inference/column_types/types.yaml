# The built-in semantic types, parents first. docs/column-types.md explains the fields.
# Headers are in English, then Spanish, French and German, and for the commonest personal data in
# further languages. Case, accents and plurals do not matter.

# ---------------------------------------------------------------------------------------- people
person:
  description: Facts about a person.
  subjects: &people >-
    person, people, individual, customer, client, user, member, employee, staff, personnel, worker,
    patient, student, pupil, teacher, instructor, professor, faculty, contact, applicant, candidate,
    resident, tenant, guest, passenger, subscriber, donor, volunteer, voter, citizen, driver, rider,
    owner, holder, cardholder, beneficiary, recipient, sender, buyer, borrower, author, actor,
    player, athlete, coach, doctor, physician, nurse, officer, official, manager, supervisor,
    director, agent, representative, rep, attorney, lawyer, judge, inspector, victim, suspect,
    defendant, offender, inmate, parent, guardian, mother, father, spouse, child, participant,
    attendee, respondent, lead, assignee, requester, reviewer, approver, lobbyist, licensee, payee,
    contributor, speaker, founder, creator, ceo, president, mayor, cliente, persona, usuario, empleado, paciente,
    alumno, estudiante, socio, contacto, titular, personne, utilisateur, employe, salarie, eleve,
    etudiant, adherent, membre, kunde, kunden, benutzer, mitarbeiter, patienten, personen, mitglied,
    mitglieder, schuler, ansprechpartner, inhaber
person_name:
  parent: person
  description: A person's name, or a part of it.
  sensitivity: personal
  format: '(?=.*[^\W\d_]{2}|\D+$)(?!\S*\d\S*$)[^@=<>{}]{1,100}'
full_name:
  parent: person_name
  description: A person's given and family names together.
  sensitivity: personal
  headers: >-
    full name, person name, contact name, employee name, patient name, student name, contact person,
    staff name, real name, cardholder name, name on card, first and last name, first last name,
    nombre completo, nombre y apellido, nom complet, nom prenom, nom et prenom, vollstandiger name,
    ansprechpartner, nome completo, nome e cognome, volledige naam, imie i nazwisko, ad soyad, фио,
    氏名, 姓名, 성명
  hints: [*people, "name, by, artist, composer, writer, nombre, nom"]
first_name:
  parent: person_name
  description: A person's given name.
  sensitivity: personal
  headers: >-
    first name, given name, forename, name first, christian name, preferred name, nickname, f name,
    first n, primer nombre, nombre de pila, prenom, vorname, rufname, primeiro nome, voornaam, imie,
    fornamn, имя
  hints: first, given, fn, name, nombre
  precedes: middle_name, last_name
  follows: honorific, last_name
middle_name:
  parent: person_name
  description: A person's middle name or initial.
  sensitivity: personal
  headers: >-
    middle name, middle initial, name middle, mid name, m name, middle init, mid init, second name,
    segundo nombre, deuxieme prenom, zweiter vorname
  hints: middle, mi, m i, mn, initial
  follows: first_name
  precedes: last_name
last_name:
  parent: person_name
  description: A person's family name.
  sensitivity: personal
  headers: >-
    last name, surname, family name, name last, maiden name, l name, last n, apellido, nom de
    famille, nom de naissance, nachname, familienname, zuname, geburtsname, cognome, sobrenome,
    achternaam, nazwisko, soyad, efternamn, фамилия, 姓
  hints: [*people, "last, ln, name, nom"]
  follows: first_name, middle_name
  precedes: first_name, name_suffix
name_suffix:
  parent: person
  description: What follows a name, such as Jr or PhD.
  headers: name suffix
  hints: suffix, sfx
  examples: jr, jr., sr, sr., ii, iii, iv, esq, esq., phd, ph.d., md, m.d., dds, cpa
  follows: last_name
honorific:
  parent: person
  description: A form of address, such as Ms or Dr.
  headers: salutation, honorific, name prefix, title of courtesy, tratamiento, civilite, anrede
  hints: title, prefix
  examples: >-
    mr, mr., mrs, mrs., ms, ms., miss, mx, dr, dr., prof, prof., rev, sir, hon, sra, sra., srta, mme,
    mlle, monsieur, madame, herr, frau
gender:
  parent: person
  description: Gender or sex.
  sensitivity: personal
  sensitive_when: not_public
  holds: text, integer
  range: 0, 9
  headers: gender, sex, gender identity, sexo, sexe, geschlecht
  hints: genero, genre, m f
  examples: >-
    m, f, male, female, man, woman, men, women, males, females, boy, girl, boys, girls, non-binary,
    nonbinary, transgender, masculino, femenino, hombre, mujer, homme, femme, masculin, féminin,
    männlich, weiblich, divers
age:
  parent: person
  description: Age in years.
  sensitivity: personal
  sensitive_when: not_public
  holds: number
  range: 0, 125
  headers: age, age years, years old, edad, alter
ethnicity:
  parent: person
  description: Race or ethnic group.
  sensitivity: personal
  sensitive_when: not_public
  headers: ethnicity, race, ethnic group, ethnic origin, descent, etnia, raza, ethnie
  examples: >-
    white, black, asian, hispanic, latino, caucasian, african american, black or african american,
    hispanic or latino, not hispanic or latino, non-hispanic, native american, american indian,
    american indian or alaska native, pacific islander, native hawaiian or other pacific islander,
    two or more races, multiracial, mixed, middle eastern, indigenous
religion:
  parent: person
  description: Religion or denomination.
  sensitivity: personal
  sensitive_when: not_public
  headers: religion, faith, religious affiliation, konfession
  examples: >-
    christian, christianity, catholic, roman catholic, protestant, orthodox, anglican, baptist,
    methodist, lutheran, presbyterian, evangelical, mormon, muslim, islam, sunni, shia, jewish,
    judaism, hindu, hinduism, buddhist, buddhism, sikh, atheist, agnostic, katholisch, evangelisch
marital_status:
  parent: person
  description: Whether a person is single, married, divorced or widowed.
  sensitivity: personal
  sensitive_when: not_public
  holds: text, integer
  headers: marital status, marital, civil status, estado civil, etat civil, situation familiale, familienstand
  examples: >-
    single, married, divorced, widowed, separated, never married, domestic partner, soltero, casado,
    divorciado, viudo, célibataire, marié, divorcé, veuf, ledig, verheiratet, geschieden, verwitwet
education_level:
  parent: person
  description: A level of schooling, or a degree.
  sensitivity: personal
  sensitive_when: about_people
  headers: education, education level, educational attainment, degree, nivel educativo, diplome, abschluss
  examples: >-
    high school, high school diploma, less than high school, some college, associate degree,
    bachelor, bachelors, bachelor's, bachelor's degree, bachelor degree, master, masters, master's,
    master's degree, doctorate, phd, graduate degree, undergraduate, postgraduate, ged, mba, bsc, msc
job_title:
  parent: person
  description: A job, occupation or post.
  sensitivity: personal
  sensitive_when: about_people
  headers: >-
    job title, occupation, profession, position title, job class, job classification, job name,
    working title, contact title, employee title, designation, puesto, ocupacion, profesion, metier,
    fonction, beruf, berufsbezeichnung
  hints: title, job, position, role, classification, rank, cargo, poste
sexual_orientation:
  parent: person
  description: Sexual orientation.
  sensitivity: personal
  headers: sexual orientation, sexuality, orientacion sexual, orientation sexuelle, sexuelle orientierung
  examples: heterosexual, straight, gay, lesbian, bisexual, homosexual, asexual, pansexual, queer
political_party:
  parent: person
  description: A political party or leaning.
  sensitivity: personal
  sensitive_when: about_people
  headers: political party, party affiliation, political affiliation, partido politico, parti politique, partei
  hints: party, partido, parti
  examples: >-
    democrat, democratic, republican, independent, libertarian, labour, labor, conservative, liberal,
    liberal democrat, green party, socialist, nonpartisan, dem, rep, gop, spd, cdu, fdp, psoe
signature:
  parent: person
  description: A person's written signature.
  sensitivity: personal
  holds: binary
  headers: signature, unterschrift
photo:
  parent: person
  description: A stored picture, perhaps of a person.
  sensitivity: personal
  sensitive_when: not_public
  holds: binary
  headers: photo, picture, portrait, avatar, image, foto

health:
  description: Medical facts.
diagnosis:
  parent: health
  description: A disease, symptom or medical condition.
  sensitivity: personal
  sensitive_when: not_public
  headers: >-
    diagnosis, diagnoses, disease, medical condition, health condition, medical history, symptom,
    allergy, illness, disability, cause of death, diagnostico, enfermedad, maladie, diagnose, krankheit
  hints: condition, dx, diagnostic
  examples: >-
    diabetes, type 2 diabetes, hypertension, asthma, cancer, breast cancer, lung cancer, depression,
    anxiety, arthritis, migraine, influenza, pneumonia, obesity, hiv, stroke, heart failure, copd,
    epilepsy, anemia, bronchitis, dementia, covid-19, hepatitis, leukemia, sepsis, schizophrenia
diagnosis_code:
  parent: health
  description: An ICD code of a disease.
  sensitivity: personal
  sensitive_when: not_public
  holds: text, number
  headers: diagnosis code, icd, icd code, icd 10, icd 9, dx code, cie 10, cim 10
  hints: diagnosis, dx
  format: '[A-Z]\d[\dAB](\.?[\dA-Z]{1,4})?|V?\d{2,3}\.?\d{0,2}'
medication:
  parent: health
  description: A medicine.
  sensitivity: personal
  sensitive_when: not_public
  headers: medication, drug, medicine, prescription, medicamento, medicament, medikament
  examples: >-
    aspirin, ibuprofen, paracetamol, acetaminophen, metformin, insulin, lisinopril, atorvastatin,
    amoxicillin, omeprazole, amlodipine, levothyroxine, sertraline, albuterol, warfarin, prednisone,
    gabapentin, losartan, simvastatin, metoprolol, morphine, oxycodone, fluoxetine
blood_type:
  parent: health
  description: A blood group.
  sensitivity: personal
  headers: blood type, blood group, grupo sanguineo, groupe sanguin, blutgruppe
  examples: a+, a-, b+, b-, ab+, ab-, o+, o-
medical_record_number:
  parent: health
  description: A patient's record or health insurance number.
  sensitivity: personal
  holds: text, integer
  headers: >-
    medical record number, mrn, nhs number, medicare number, medicaid id, health insurance number,
    health card number, insurance number, patient number, historia clinica, versichertennummer
health_number:
  parent: medical_record_number
  description: A number of a national health service, known by its check digits.
  sensitivity: personal
biometric:
  parent: health
  description: A fingerprint, face, voice or genetic template.
  sensitivity: personal
  holds: text, binary
  headers: biometric, biometric template, fingerprint template, face embedding, iris scan, voiceprint, dna profile

contact:
  description: Ways to reach someone.
email:
  parent: contact
  description: An email address.
  sensitivity: personal
  headers: email, e mail, email address, e mail address, correo, correo electronico, courriel, adresse mail, e mail adresse
  hints: mail, mel
  pattern: '(mailto:|[^@<>]{1,60}<)?[^\s@<>/:]{1,64}@[\w-]+(\.[\w-]+)*\.[^\W\d_]{2,}>?([,; /]+[^\s@]+@[\w.-]+)*[.;,]?'
  format: '\S.{0,100}(@|[\[( ]at[\]) ]).+'
phone_number:
  parent: contact
  description: A telephone number.
  sensitivity: personal
  holds: text, number
  headers: >-
    phone, telephone, phone number, telephone number, phone no, mobile, mobile number, cell phone,
    cellphone, contact number, contact no, msisdn, whatsapp, landline, hotline, telefono, tfno, tlf,
    movil, celular, portable, numero de telephone, telefon, telefon nummer, rufnummer, handy,
    handynummer, mobil, mobil nummer, telefone, cellulare, telefoon, telefoonnummer, телефон, 電話番号,
    电话, 手机号, 전화번호
  hints: cell, ph, contact, call, pager
  pattern: '(?i)((tel|ph|phone)[.:]* ?)?((?=(\D{0,3}\d){9})(?!\d{5}-\d{4}$)(\(?(\+ ?|00)[1-9][\d ()./-]{7,20}\d|\(\d{2,5}\)[ -]*\d[\d .-]{5,10}\d|0[1-9]\d{0,3}([ /-]+\d{2,8}){1,4}(?<!-\d\d-\d{4})|0\d(\.\d\d){4})|(1[ .-]?)?\d{3}[ ./-]{1,3}\d{3}[ .-]{1,3}\d{4})(,? ?(x|ext|extension|#)[.:]? ?\d{1,6})?'
  format: '(?!-?\d+\.\d*[1-9]$)\D{0,24}(\d[ ()./-]{0,3}){6}.{0,60}'
  follows: email, postal_code
  precedes: email, fax_number
fax_number:
  parent: phone_number
  description: A fax number.
  sensitivity: personal
  headers: fax, fax number, fax no, facsimile, telecopie, telefax, fax nummer
social_handle:
  parent: contact
  description: An account name on a social network.
  sensitivity: personal
  headers: twitter, twitter handle, instagram, skype, telegram, discord, social media handle, linkedin, facebook
  hints: handle
  pattern: '@\w[\w.]{1,30}'
  format: '\S+'

government_id:
  description: Numbers that authorities issue.
  holds: text, integer
national_id:
  parent: government_id
  description: A national identity or social insurance number.
  sensitivity: personal
  headers: >-
    national id, nat id, national id number, national identity number, national insurance number, nino,
    ni number, social insurance number, identity card, id card number, government id, personal number,
    aadhaar, cpf, bsn, pesel, codice fiscale, personnummer, dni, nie, curp, cedula, rut,
    documento de identidad, nir, securite sociale, numero de securite sociale, ausweisnummer,
    personalausweis, sozialversicherungsnummer
  hints: sin
  format: '(?=.*\d)[\w*. /-]{6,24}'
us_ssn:
  parent: national_id
  description: A US Social Security number.
  sensitivity: personal
  headers: ssn, social security number, social security, social security no, soc sec number, ssn last 4
  pattern: '\d{3}-\d\d-\d{4}'
  format: '[\dXx*]{3}[ -]?[\dXx*]{2}[ -]?\d{3,4}|\d{4}'
passport_number:
  parent: government_id
  description: A passport number.
  sensitivity: personal
  headers: passport, passport number, passport no, passport id, pasaporte, passeport, reisepass, pass nummer
  format: '(?=.*\d)[\w* -]{5,14}'
driver_license:
  parent: government_id
  description: A driving licence number.
  sensitivity: personal
  headers: >-
    driver license, driver license number, driver s license, driving license, driving license number,
    dl number, licencia de conducir, permis de conduire, fuhrerschein, fuehrerschein
  format: '(?=.*\d)[\w* -]{5,24}'
tax_id:
  parent: government_id
  description: A taxpayer's number.
  sensitivity: personal
  sensitive_when: not_public
  headers: >-
    tax id, tax number, taxpayer id, tax identification number, tax file number, tin, ein, fein, itin,
    abn, cnpj, nif, cif, cuit, siret, siren, numero fiscal, steuer nummer, steuer id
  hints: rfc
  format: '(?=.*\d)[\w*. /-]{7,24}'
vat_number:
  parent: tax_id
  description: A VAT registration number.
  headers: vat number, vat id, vat no, vat registration number, numero tva, ust id, ust id number, umsatzsteuer id
  hints: vat, tva, iva
  pattern: '[A-Z]{2} ?[A-Z\d]{8,12}'
  checks: eu.vat
  format: '(?=.*\d)[\w. -]{8,18}'
license_plate:
  parent: government_id
  description: A vehicle's number plate.
  sensitivity: personal
  headers: license plate, number plate, plate number, registration plate, vehicle plate, placa, immatriculation, kfz kennzeichen
  hints: plate, matricula, kennzeichen
  format: '[\w -]{2,11}'

# ---------------------------------------------------------------------------------------- places
location:
  description: Where something is.
  subjects: &places >-
    place, venue, site, facility, building, park, museum, library, station, airport, stadium, theater,
    theatre, cinema, landmark, attraction, mountain, river, lake, island, beach, trail, playground,
    cemetery, bridge, church, campus, warehouse, plant, lugar, museo, lieu, musee, museen, standort
street_address:
  parent: location
  description: A house number and street, or a post box.
  sensitivity: personal
  sensitive_when: not_public
  headers: >-
    address, street address, address line, address 1, address line 1, street 1, po box, direccion,
    street, domicilio, calle, adresse, rue, anschrift, strasse, indirizzo, endereco, adres, adress,
    адрес, 住所, 地址, 주소
  hints: location, block, add, line 1, premises, residence
  precedes: city, address_line_2
full_address:
  parent: street_address
  description: A street address with its town or postal code.
  sensitivity: personal
  sensitive_when: not_public
  headers: full address, complete address, formatted address
  hints: address, location, direccion, adresse, anschrift
address_line_2:
  parent: location
  description: A flat, suite or floor within an address.
  sensitivity: personal
  sensitive_when: not_public
  holds: text, integer
  headers: >-
    address 2, address 3, address line 2, address line 3, street 2, address continued, apartment, apt,
    suite, apartment number, complement d adresse, adresszusatz
  hints: line 2, unit, piso
  follows: street_address
street_name:
  parent: street_address
  description: A street, without a number.
  sensitivity: personal
  sensitive_when: about_people
  headers: street, road, st name, cross street, intersection, calle, rue, voie, strasse
  follows: house_number
house_number:
  parent: location
  description: A building's number in its street.
  sensitivity: personal
  sensitive_when: about_people
  holds: text, integer
  headers: house number, street number, address number, building number, house no, street no, st number, civic number, haus nummer
  format: '\d{1,6}.{0,6}'
  precedes: street_name
city:
  parent: location
  description: A city, town or village.
  sensitivity: personal
  sensitive_when: about_people
  headers: >-
    city, town, municipality, village, locality, hometown, ciudad, municipio, localidad, ville,
    commune, stadt, wohn ort, geburts ort, gemeinde
  hints: location, place, capital, birthplace, birth place, place of birth, suburb, community, jurisdiction, poblacion, ort
  format: '(?=.*[^\W\d_])[^@=<>{}]{1,60}'
  follows: street_address, address_line_2, postal_code
  precedes: state, postal_code, country
district:
  parent: location
  description: A district, ward or neighbourhood.
  sensitivity: personal
  sensitive_when: about_people
  holds: text, integer
  headers: >-
    district, neighborhood, neighbourhood, ward, borough, suburb, precinct, barrio, distrito, colonia,
    quartier, arrondissement, bezirk, stadtteil, ortsteil
county:
  parent: location
  description: A county, or a like division of a state.
  sensitivity: personal
  sensitive_when: about_people
  headers: county, parish, condado, comarca, comte, landkreis, kreis
  format: '(?=.*[^\W\d_]).{1,60}'
state:
  parent: location
  description: A state or province, by name or code.
  sensitivity: personal
  sensitive_when: about_people
  headers: state, province, prov, state province, prefecture, canton, provincia, comunidad autonoma, bundesland
  hints: st, region, territory, jurisdiction, location, estado, etat
  code_list: subdivisions
  follows: city
  precedes: postal_code, country
postal_code:
  parent: location
  description: A postal or ZIP code.
  sensitivity: personal
  sensitive_when: about_people
  holds: text, number
  headers: postal code, zip, zip code, postcode, post code, postal, zcta, eircode, codigo postal, code postal, plz, postleitzahl
  hints: cp, cep, pin code
  pattern: '\d{5}-\d{4}|[A-Z]\d[A-Z] ?\d[A-Z]\d|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}'
  format: '(?=.*\d)[A-Za-z\d][A-Za-z\d -]{2,10}(\.0)?'
  follows: state, city, country
  precedes: country, city
country:
  parent: location
  description: A country, by name or ISO code.
  sensitivity: personal
  sensitive_when: about_people
  headers: country, nation, country iso, pais, pays
  hints: iso, origin, land, staat
  code_list: countries
  examples: >-
    usa, u.s., u.s.a., uk, great britain, england, scotland, wales, northern ireland, russia, turkey,
    korea, ivory coast, uae, holland, macedonia, palestine, brunei, burma, swaziland, cape verde
  follows: state, postal_code, city
nationality:
  parent: country
  description: The country of which a person is a citizen.
  sensitivity: personal
  sensitive_when: not_public
  headers: nationality, citizenship, nacionalidad, nationalite, staatsangehorigkeit, staatsangehoerigkeit, nationalitat
  examples: american, british, canadian, australian, mexican, brazilian, indian, irish, swiss, austrian, belgian, nigerian
continent:
  parent: location
  description: A continent.
  headers: continent, continente, kontinent
  examples: africa, antarctica, asia, europe, north america, south america, oceania, americas, australia/oceania
region:
  parent: location
  description: A region or sales territory.
  headers: region, territory, subregion, gebiet
  hints: area, zone, zona
  examples: >-
    north, south, east, west, central, northeast, northwest, southeast, southwest, midwest, northern,
    southern, eastern, western, emea, apac, latam, pacific, middle east, latin america
place_name:
  parent: location
  description: The name of a venue, building or natural feature.
  headers: >-
    venue, place name, location name, site name, facility name, park name, station name,
    building name, airport name, museum, river, lake, mountain, island, sea, desert
  hints: [*places, "name, location"]
  format: '(?=.*[^\W\d_]).{1,100}'
latitude:
  parent: location
  description: Degrees north of the equator.
  sensitivity: personal
  sensitive_when: about_people
  holds: number
  range: -90, 90
  headers: latitude, latitud, breitengrad
  hints: y, y coordinate
  precedes: longitude
  follows: longitude
longitude:
  parent: location
  description: Degrees east of Greenwich.
  sensitivity: personal
  sensitive_when: about_people
  holds: number
  range: -180, 360
  headers: longitude, langengrad, laengengrad
  hints: long, x, x coordinate, longitud
  follows: latitude
  precedes: latitude
coordinates:
  parent: location
  description: A latitude and a longitude together.
  sensitivity: personal
  sensitive_when: about_people
  headers: coordinates, geolocation, geo location, latitude longitude, latitude long, gps, coordenadas, coordonnees, koordinaten
  data_types: point
  pattern: '[(\[]?-?\d{1,3}\.\d{2,}°?, ?-?\d{1,3}\.\d{2,}°?[)\]]?|POINT ?\(-?[\d.]+ -?[\d.]+\)'
  format: '(?s).*\d.*[ ,;].*\d.*'
geometry:
  parent: location
  description: A line or an outline on a map.
  headers: geometry, geom, wkt, geojson
  data_types: geometry, geography, polygon, path
  pattern: '(SRID=\d+;)?(MULTI(POINT|POLYGON|LINESTRING)|POLYGON|LINESTRING) ?\(.*'
  format: '.{20,}'
airport_code:
  parent: location
  description: An airport's IATA or ICAO code.
  headers: airport code, iata, icao, airport
  hints: origin, destination
  format: '[A-Z]{3,4}'
  examples: atl, lax, ord, dfw, jfk, sfo, sea, mia, bos, ewr, lga, iah, phx, lhr, cdg, ams, muc, bcn, dxb, hnd, nrt, syd, yyz
time_zone:
  parent: location
  description: A time zone.
  headers: time zone, timezone, tz, zona horaria, fuseau horaire, zeitzone
  pattern: '(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|US|Etc)/[A-Z][\w/+-]+|(UTC|GMT)([+-][\d:]+)?'
  format: '.{1,60}'

organization:
  description: Companies, institutions and their parts.
  subjects: &organizations >-
    company, organization, business, firm, corporation, employer, agency, institution, supplier,
    vendor, manufacturer, publisher, carrier, shipper, airline, bank, store, shop, branch, office,
    restaurant, hotel, hospital, clinic, pharmacy, school, university, college, charity, nonprofit,
    merchant, retailer, distributor, contractor, operator, insurer, sponsor, establishment, empresa,
    proveedor, tienda, sucursal, entreprise, societe, fournisseur, magasin, firma, firmen,
    unternehmen, lieferant, lieferanten, hersteller, filiale
organization_name:
  parent: organization
  description: The name of a company or an institution.
  headers: >-
    company, organization, business name, employer, firm, corporation, institution, supplier, vendor,
    manufacturer, publisher, dba, doing business as, trade name, trading name, agency name, bank name,
    empresa, razon social, compania, proveedor, entreprise, societe, raison sociale, fournisseur,
    firmen name, unternehmen, lieferant, hersteller
  hints: [*organizations, "name, legal name, entity, customer, client, account, payee, owner, provider, recipient, affiliation"]
school_name:
  parent: organization_name
  description: The name of a school, college or university.
  headers: school, university, college, escuela, universidad, ecole, universite, schule, hochschule
sports_team:
  parent: organization_name
  description: The name of a sports team or club.
  headers: home team, away team, football club, opponent, mannschaft
  hints: team, club, franchise, equipo, equipe, verein
department:
  parent: organization
  description: A department of an organisation.
  headers: department, business unit, bureau, departamento, abteilung
  hints: division, team, agency, departement
  examples: >-
    sales, marketing, finance, accounting, engineering, human resources, hr, it, legal, operations,
    support, customer service, research and development, r&d, purchasing, logistics, administration,
    police, fire, public works, parks and recreation, information technology
industry:
  parent: organization
  description: A line of business.
  holds: text, integer
  headers: industry, naics, nace, sic code, business sector, industria, secteur d activite, branche
  hints: sector, vertical, secteur
  examples: >-
    agriculture, mining, construction, manufacturing, retail, retail trade, wholesale trade,
    transportation, utilities, energy, technology, software, telecommunications, banking, insurance,
    financial services, real estate, healthcare, health care, education, hospitality, media,
    automotive, aerospace, pharmaceuticals, consulting, government
brand:
  parent: organization
  description: A brand or make.
  headers: brand, make, marca, marque, marke
  examples: >-
    apple, samsung, sony, lg, dell, hp, lenovo, canon, bosch, philips, nike, adidas, puma, toyota,
    honda, ford, chevrolet, nissan, bmw, audi, volkswagen, mercedes-benz, hyundai, kia, renault, tesla

# ----------------------------------------------------------------------------------------- money
finance:
  description: Money, payments and securities.
  holds: text, integer
money:
  parent: finance
  description: An amount of money.
  holds: number
  headers: >-
    amount, payment, fee, subtotal, budget, refund, deposit, premium, rent, fine, funding, usd, eur,
    gbp, dollars, total amount, order total, invoice total, line total, grand total, credit limit, freight, importe,
    monto, montant, betrag
  hints: total, value, paid, charge, summe
  data_types: money
  pattern: '[-(]?(US|CA|A|R)?[$€£¥₹] ?-?\d[\d,.]*[kKMB]?\)?|-?\d[\d,. ]* ?([€£$]|USD|EUR|GBP|CHF)|(USD|EUR|GBP|CHF) ?\d[\d,.]*'
  format: '.*'
price:
  parent: money
  description: What something sells for.
  headers: price, msrp, fare, rental rate, tariff, precio, prix, tarif, preis, einzelpreis
salary:
  parent: money
  description: What a person is paid or earns.
  sensitivity: personal
  sensitive_when: not_public
  headers: >-
    salary, wage, pay, income, compensation, bonus, hourly rate, pay rate, remuneration, salario,
    sueldo, salaire, gehalt, lohn, einkommen
  hints: sal
revenue:
  parent: money
  description: Money taken in.
  headers: revenue, sales, turnover, profit, net income, gdp, mrr, ingresos, ventas, chiffre d affaires, umsatz
cost:
  parent: money
  description: Money spent.
  headers: cost, expense, expenditure, spend, spending, outlay, costo, coste, gasto, cout, depense, kosten
balance:
  parent: money
  description: What an account holds or owes.
  sensitivity: personal
  sensitive_when: about_people
  headers: balance, amount due, debt, saldo, solde, kontostand
tax_amount:
  parent: money
  description: An amount of tax.
  headers: tax, taxes, tax amount, vat, vat amount, gst, impuesto, iva, tva, taxe, steuer, mwst
discount:
  parent: money
  description: A reduction in price.
  headers: discount, discount amount, rebate, descuento, remise, rabatt
price_range:
  parent: finance
  description: A band of prices.
  headers: price range, price level, price band
  pattern: '[$€£]{1,5}( ?- ?[$€£]{1,5})?|[$€£]\d+ ?(-|to) ?[$€£]?\d+'
  format: '.*'
currency_code:
  parent: finance
  description: A currency, by ISO 4217 code or by name.
  holds: text
  headers: currency, currency iso, moneda, divisa, monnaie, wahrung, waehrung
  hints: curr, cur, devise
  code_list: currencies
  examples: usd, eur, gbp, jpy, cad, aud, chf, cny, inr, mxn, brl
payment_method:
  parent: finance
  description: How a payment is made.
  holds: text
  headers: payment method, payment type, payment mode, tender type, metodo de pago, forma de pago, mode de paiement, zahlungsart
  examples: >-
    cash, card, credit card, credit_card, debit card, check, cheque, paypal, bank transfer,
    bank_transfer, wire, wire transfer, ach, direct debit, apple pay, gift card, efectivo, tarjeta
card_number:
  parent: finance
  description: A payment card's number.
  sensitivity: personal
  headers: >-
    card number, credit card, credit card number, debit card, card no, cc number, ccn, numero de tarjeta,
    tarjeta de credito, numero de carte, carte bancaire, kreditkarte, kartennummer, kreditkartennummer
  hints: card, cc, pan, tarjeta
  pattern: '(4\d|5[1-5]|2[2-7]|6\d|35)([ -]?\d){14}|3[47]([ -]?\d){13}|3[068]([ -]?\d){12}|4(\d{12}|\d{18})'
  checks: luhn
  format: '([\dXx*•][ -]?){11,18}\d'
card_brand:
  parent: finance
  description: A payment card's network.
  holds: text
  headers: card brand, card type, card network, cc type
  examples: visa, mastercard, master card, amex, american express, discover, jcb, diners club, maestro, unionpay
card_expiry:
  parent: finance
  description: When a payment card expires.
  sensitivity: personal
  holds: text, integer, date
  headers: card expiry, card expiration, card expiry date, card expiration date, card exp, cc exp, cc expiry
  hints: exp, expiry, expiration
  follows: card_number, card_security_code
bank_account:
  parent: finance
  description: A bank account's number.
  sensitivity: personal
  headers: >-
    bank account, bank account number, account number, account no, cuenta bancaria, numero de cuenta,
    clabe, compte bancaire, numero de compte, rib, konto nummer
  format: '(?=.*\d)[\w* -]{7,34}'
iban:
  parent: bank_account
  description: An international bank account number.
  sensitivity: personal
  headers: iban
  pattern: '[A-Z]{2}\d\d( ?[A-Z\d]){11,30}'
  checks: iban
  format: '[A-Za-z]{2}\d\d[\w* ]{10,38}'
bic:
  parent: finance
  description: A bank's BIC or SWIFT code.
  headers: bic, swift, swift bic
  format: '[A-Z]{6}[A-Z\d]{2}([A-Z\d]{3})?'
  follows: iban
routing_number:
  parent: finance
  description: A bank's routing number or sort code.
  headers: routing number, aba, sort code, bank code, bsb, blz, bankleitzahl
  format: '[\d -]{6,11}'
ticker:
  parent: finance
  description: A security's exchange symbol.
  holds: text
  headers: ticker, ticker symbol, stock symbol, symbol
  format: '[A-Z\d]{1,6}([.:-][A-Z]{1,6})?'
  examples: aapl, msft, goog, googl, amzn, meta, tsla, nvda, jpm, ibm, intc, nflx, xom, wmt, orcl, csco
isin:
  parent: finance
  description: An international securities number.
  headers: isin
  pattern: '[A-Z]{2}[A-Z\d]{9}\d'
  checks: isin
cusip:
  parent: finance
  description: A North American securities number.
  headers: cusip
  pattern: '\d{3}[A-Z\d]{5}\d'
  checks: cusip
lei:
  parent: finance
  description: A legal entity identifier.
  headers: lei, legal entity identifier
  pattern: '[A-Z\d]{18}\d\d'
  checks: lei
crypto_address:
  parent: finance
  description: A cryptocurrency wallet's address.
  sensitivity: personal
  headers: wallet address, bitcoin address, btc address, eth address
  pattern: '0x[\da-fA-F]{40}|bc1[a-z\d]{25,60}|(?=.*[G-Z])[13][a-km-zA-HJ-NP-Z1-9]{32,33}'
credit_score:
  parent: finance
  description: A borrower's credit score.
  sensitivity: personal
  holds: number
  headers: credit score, fico, fico score, schufa

# ------------------------------------------------------------------------------------------ time
time:
  description: Dates, times and periods.
date:
  parent: time
  description: A calendar date.
  holds: date, integer
  headers: date, deadline, fecha, datum
  data_types: date
  pattern: '(?i)(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6} [12]\d{3}|[12]\d{3}([-/.])\d\d?\1\d\d?|[0-3]?\d([-/.])[0-3]?\d\2([12]\d)?\d\d|([a-z]{3,9},? )?([a-z]{3,9}\.? [0-3]?\d(st|nd|rd|th)?,? [12]\d{3}|[0-3]?\d(st|nd|rd|th|\.)?[ -][^\W\d]{3,9}\.?,?[ -]([12]\d)?\d\d)'
  format: '(?!\d{1,5}$).+'
birth_date:
  parent: date
  description: When a person was born.
  sensitivity: personal
  holds: date, integer, text
  headers: >-
    birth date, date of birth, birthday, born, date birth, d o b, birth year, year of birth,
    nacimiento, fecha de nacimiento, fecha nacimiento, naissance, date de naissance, date naissance,
    geburts datum, geburtstag, geburtsjahr, geb datum, f nac, fecha nac, birth, data di nascita,
    data de nascimento, data nascimento, geboortedatum, data urodzenia, dogum tarihi, дата рождения,
    生年月日, 出生日期, 생년월일
  format: '.*\d\d.*'
death_date:
  parent: date
  description: When a person died.
  sensitivity: personal
  headers: death date, date of death, died, fecha de defuncion, date de deces, sterbedatum
timestamp:
  parent: time
  description: A date with a time of day.
  holds: date, integer
  headers: timestamp, datetime, date time, time stamp, created at, updated at, fecha hora, horodatage, zeitstempel
  hints: date, time, created, updated, modified, ts
  data_types: timestamp, timestamptz, timestamp with time zone, timestamp without time zone
  pattern: '(?i)(\d{1,4}[-/.]\w{1,3}[-/.]\d{1,4}|[a-z, ]{0,14}\d\d?[a-z, ]{1,12}\d{4})(T|,? +| at )\d\d?:\d\d[\w:.,+ -]{0,26}'
  format: '(?!\d{1,8}$).+'
time_of_day:
  parent: time
  description: A time on the clock.
  headers: time, time of day, hora, heure, uhrzeit
  data_types: time, timetz, time with time zone, time without time zone
  pattern: '(?i)[01]?\d([:.][0-5]\d){0,2} ?[ap]\.?m\.?|(0[6-9]|1\d|2[0-3]):[0-5]\d(:[0-5]\d)?'
  format: '(?i)[0-2]?\d([:.h][0-5]\d){1,2}.{0,12}|\d\d? ?[ap]m'
year:
  parent: time
  description: A year.
  holds: integer
  range: 1000, 2200
  headers: year, vintage, ano, anio, annee, jahr, baujahr
  hints: season, founded, established, built
year_range:
  parent: time
  description: A span of years, such as a season or a fiscal year.
  holds: text, date
  hints: year, season, period
  headers: year range
  format: '(FY ?)?[12]\d{3} ?(-|–|/|to) ?([12]\d)?\d\d'
quarter:
  parent: time
  description: A quarter of a year.
  holds: text, integer
  headers: quarter, trimestre, quartal
  pattern: '((FY)?\d{2,4}[ -]?)?Q[1-4]([ -]?(FY)?\d{2,4})?'
  format: '[1-4]|(?i:.*(q|1st|2nd|3rd|4th).*)'
month:
  parent: time
  description: A month.
  holds: text, integer, date
  headers: month, mes, mois, monat
  format: '0?[1-9]|1[0-2]|[12]\d{3}[-/]?[01]\d|\d\d?/\d{4}|[^\W\d]{3}.{0,14}'
  examples: >-
    january, february, march, april, may, june, july, august, september, october, november, december,
    jan, feb, mar, apr, jun, jul, aug, sep, sept, oct, nov, dec, enero, febrero, marzo, abril, mayo,
    junio, julio, agosto, septiembre, octubre, noviembre, diciembre, janvier, février, mars, avril,
    mai, juin, juillet, août, septembre, octobre, novembre, décembre, januar, februar, märz, juni,
    juli, oktober, dezember
day_of_month:
  parent: time
  description: A day's number in its month.
  holds: integer
  range: 1, 31
  headers: day of month
  hints: day, dia, jour
  follows: month
day_of_week:
  parent: time
  description: A day of the week.
  holds: text, integer
  range: 0, 7
  headers: day of week, weekday, dow, dia de la semana, jour de la semaine, wochentag
  hints: day, dia, jour
  examples: >-
    monday, tuesday, wednesday, thursday, friday, saturday, sunday, mon, tue, wed, thu, fri, sat, sun,
    lunes, martes, miércoles, jueves, viernes, sábado, domingo, lundi, mardi, mercredi, jeudi,
    vendredi, samedi, dimanche, montag, dienstag, mittwoch, donnerstag, freitag, samstag, sonntag
duration:
  parent: time
  description: A length of time.
  holds: number, text
  headers: >-
    duration, runtime, run time, elapsed, elapsed time, latency, lead time, response time, milliseconds,
    seconds, secs, minutes, mins, hours, days, tenure, duracion, duree, dauer, laufzeit
  hints: time, length, ms
  data_types: interval
  pattern: '(?i)P(?=.*\d)(\d+[YMWD])*(T([\d.]+[HMS])+)?|([\d.]+ ?(h|hrs?|hours?|mins?|minutes?|secs?|seconds?|days?|weeks?)\b[ ,.]*){1,3}'
  format: '\d[\d:.,]*( ?[^\W\d].{0,20})?|P.*'
opening_hours:
  parent: time
  description: When a place is open.
  headers: opening hours, business hours, hours of operation, opening times, horario, horaire, offnungszeiten, oeffnungszeiten
  hints: hours

# -------------------------------------------------------------------------------------- measures
measure:
  description: Counts and measurements.
  holds: number
count:
  parent: measure
  description: A number of things.
  headers: count, number of, no of, tally, views, visits, votes, clicks, numero de, nombre de, anzahl
  hints: total, n, nb
  format: '-?\d[\d, ]*(\.0+)?[kKM+]?'
population:
  parent: count
  description: A number of inhabitants.
  headers: population, inhabitants, poblacion, habitantes, habitants, einwohner, bevolkerung
  hints: pop
quantity:
  parent: count
  description: A number of units ordered or held.
  headers: quantity, stock, units, on hand, cantidad, unidades, quantite, menge, bestand
  format: '.*'
capacity:
  parent: count
  description: How many people or things fit.
  headers: capacity, seats, beds, capacidad, aforo, capacite, kapazitat
percentage:
  parent: measure
  description: A percentage or a proportion.
  headers: percent, percentage, ratio, proportion, share, probability, porcentaje, pourcentage, taux, prozent, anteil
  hints: rate, tasa
  pattern: '[-+<>]?\d*[.,]?\d+ ?%'
  format: '.*'
rating:
  parent: measure
  description: A rating on a scale.
  range: 0, 100
  headers: rating, stars, rating value, valoracion, calificacion, bewertung
score:
  parent: measure
  description: A score, or points.
  headers: score, points, pts, goals, gpa, puntuacion, puntos, punkte
rank:
  parent: measure
  description: A place in an order.
  headers: rank, ranking, sort order, sequence, ordinal, rang, platz
  hints: position, pos, place, order, posicion
  format: '#?\d[\d,]*(\.0?|st|nd|rd|th)?'
length:
  parent: measure
  description: A length, width or distance.
  headers: length, width, distance, diameter, radius, mileage, miles, km, distancia, ancho, longueur, largeur, lange, laenge, breite, entfernung
  pattern: '\d[\d.,]* ?(mm|cm|km|mi|miles|ft|feet|inches|meters|metres)\.?'
  format: '.*'
height:
  parent: length
  description: A height.
  sensitivity: personal
  sensitive_when: about_people
  holds: number, text
  headers: height, altura, estatura, hauteur, hohe, hoehe
  pattern: '\d ?(''|ft\.?) ?\d\d? ?("|in\.?)?'
  format: '\d.{0,16}'
elevation:
  parent: length
  description: Height above sea level.
  headers: elevation, altitude, altitud
depth:
  parent: length
  description: A depth.
  headers: depth, profundidad, profondeur, tiefe
area:
  parent: measure
  description: A surface area.
  headers: area, square feet, square footage, sq ft, sqft, acres, acreage, hectares, superficie, surface, flache, flaeche
volume:
  parent: measure
  description: A volume.
  headers: volume, liters, litres, gallons, volumen
weight:
  parent: measure
  description: A weight or mass.
  sensitivity: personal
  sensitive_when: about_people
  headers: weight, mass, kg, lbs, tons, tonnes, peso, poids, gewicht
  hints: wt
  pattern: '(?i)\d[\d.,]* ?(mg|g|grams?|kg|lbs?|oz|pounds?)\.?'
  format: '.*'
temperature:
  parent: measure
  description: A temperature.
  headers: temperature, temp, celsius, fahrenheit, temperatura, temperatur
  pattern: '-?[\d.,]+ ?° ?[CF]'
  format: '.*'
speed:
  parent: measure
  description: A speed.
  headers: speed, velocity, mph, kph, velocidad, vitesse, geschwindigkeit
  pattern: '[\d.,]+ ?(mph|km/h|m/s|knots)'
  format: '.*'
energy:
  parent: measure
  description: An amount of energy.
  headers: energy, calories, kcal, kwh, mwh, energia, energie
  pattern: '(?i)[\d.,]+ ?(k?cal|calories|kj|[kmg]wh)'
  format: '.*'
file_size:
  parent: measure
  description: An amount of data.
  headers: file size, bytes, content length, dateigrosse
  pattern: '(?i)[\d.,]+ ?([kmgt]i?b|bytes)'
  format: '.*'
unit:
  parent: measure
  description: A unit of measure.
  holds: text
  headers: unit of measure, unit of measurement, measurement unit
  hints: unit, unidad, unite, einheit
  examples: kg, mg, lb, lbs, oz, ml, cm, mm, km, ft, each, ea, pcs, piece, box, dozen, kwh, percent, ppm, mg/l, tons, liter

# ---------------------------------------------------------------------------- products and works
product:
  description: Goods and their codes.
  subjects: >-
    product, item, article, part, film, movie, book, album, track, game, recipe, drug, formulary,
    animal, species, producto, produit, produkt, artikel
product_name:
  parent: product
  description: The name of a product or service.
  headers: product, product title, item name, part name, article name, producto, produit, produkt, artikel name, artikelbezeichnung
  hints: name, item, title, article, articulo, artikel, bezeichnung
sku:
  parent: product
  description: A seller's or maker's code for a product.
  holds: text, integer
  headers: sku, product code, item code, item number, part number, stock code, mpn, asin, artikel nummer
  format: '\S+( \S+)?'
model:
  parent: product
  description: A product's model.
  holds: text, integer
  headers: model, model number, modelo, modele, modell
barcode:
  parent: product
  description: An EAN, UPC or GTIN.
  holds: text, integer
  headers: barcode, bar code, ean, upc, gtin, codigo de barras, code barre
  pattern: '\d{12,14}'
  checks: ean
  format: '[\w-]{7,24}'
isbn:
  parent: barcode
  description: A book's ISBN.
  headers: isbn
  pattern: '97[89](-?\d){10}|(\d-?){9}[\dX]'
  checks: isbn
  format: '(?i)(isbn:? ?)?(\d[ -]?){8,12}[\dX]'
issn:
  parent: product
  description: A periodical's ISSN.
  headers: issn
  pattern: '\d{4}-\d{3}[\dX]'
  checks: issn
vin:
  parent: product
  description: A vehicle identification number.
  sensitivity: personal
  sensitive_when: about_people
  headers: vin, vehicle identification number, chassis number, fahrgestellnummer
  pattern: '(?=.*[A-Z].*[A-Z])[A-HJ-NPR-Z\d]{13}\d{4}(?<![\dA-F]{17})'
  format: '\w{11,17}'
serial_number:
  parent: product
  description: One item's serial number.
  holds: text, integer
  headers: serial number, serial, serial no, numero de serie, seriennummer
tracking_number:
  parent: product
  description: A parcel's tracking number.
  holds: text, integer
  headers: tracking number, tracking code, tracking no, waybill, numero de seguimiento, numero de suivi, sendungsnummer
  pattern: '1Z[A-Z\d]{16}'
  format: '[\w -]{6,40}'
color:
  parent: product
  description: A colour, by name or hex code.
  headers: color, couleur, farbe
  pattern: '#[\da-fA-F]{6}'
  format: '.{1,40}'
  examples: >-
    black, white, red, green, blue, yellow, orange, purple, pink, brown, gray, grey, silver, gold, beige,
    navy, teal, maroon, tan, violet, turquoise, olive, ivory, cyan, magenta, burgundy, negro, blanco,
    rojo, verde, azul, amarillo, noir, blanc, rouge, vert, bleu, jaune, gris, schwarz, weiß, rot, grün,
    blau, gelb, grau
size:
  parent: product
  description: A size, such as that of a garment.
  holds: text, number
  headers: size, talla, tamano, taille, grosse, groesse
  examples: xs, s, m, l, xl, xxl, 2xl, 3xl, small, medium, large, x-large, extra large, one size
material:
  parent: product
  description: What something is made of.
  headers: material, fabric, materiau, matiere, werkstoff
  examples: cotton, wool, silk, leather, polyester, nylon, wood, steel, stainless steel, aluminum, plastic, glass, concrete, brick, ceramic, rubber, bronze
availability:
  parent: product
  description: Whether something is in stock.
  headers: availability, stock status, disponibilidad, disponibilite, verfugbarkeit
  examples: in stock, instock, in_stock, out of stock, outofstock, out_of_stock, sold out, preorder, backorder, discontinued
condition:
  parent: product
  description: How new or worn something is.
  headers: condition, zustand
  examples: used, refurbished, like new, excellent, very good, good, fair, poor, damaged

work:
  description: Books, films, music, software and their files.
title:
  parent: work
  description: The title of a work, page or event.
  headers: title, headline, album, song, movie, film, track name, book name, event name, titulo, titre, titel
  hints: name, subject, track, book, episode, game
genre:
  parent: work
  description: A genre of music, film or writing.
  headers: genre
  hints: genero
  examples: >-
    rock, pop, jazz, blues, classical, hip hop, metal, reggae, folk, electronic, punk, soul, action,
    adventure, comedy, drama, horror, thriller, romance, fantasy, sci-fi, science fiction, mystery,
    documentary, animation, biography, fiction, non-fiction
language:
  parent: work
  description: A language, by name or code.
  headers: language, locale, language spoken, idioma, lengua, langue, sprache
  code_list: languages
  pattern: '[a-z]{2}[-_][A-Z]{2}'
  format: '(?=.*[^\W\d_]).+'
  examples: mandarin, cantonese, farsi, greek, filipino, punjabi, español, français, deutsch
doi:
  parent: work
  description: A publication's DOI.
  headers: doi
  pattern: '(doi:)?10\.\d{4,9}/\S+'
version:
  parent: work
  description: A version number.
  holds: text, number, date
  headers: version, revision
  format: '\D{0,12}\d.{0,24}'
file_name:
  parent: work
  description: A file's name or path.
  headers: file name, file path, path, attachment, archivo, fichier, datei, dateiname
  hints: file
  pattern: '(?i)(?!https?:|www\.)[^<>|@]+\.(pdf|docx?|xlsx?|pptx?|csv|txt|json|xml|zip|gz|png|jpe?g|gif|svg|mp[34]|wav|log|html?|py)'
  format: '.*[./\\].*'
file_format:
  parent: work
  description: The format of a file or an edition.
  headers: file format, file type, file extension
  hints: format, formato
  examples: pdf, csv, xml, json, html, docx, xlsx, txt, zip, png, jpg, jpeg, gif, mp3, mp4, epub, ebook, hardcover, paperback, dvd, blu-ray, vinyl
mime_type:
  parent: work
  description: A media type.
  headers: mime type, content type, mime
  pattern: '(application|audio|font|image|multipart|text|video)/[\w.+-]+(;.*)?'
species:
  parent: work
  description: A kind of animal or plant.
  headers: species, breed, scientific name, genus, taxon, especie, espece, tierart

# ------------------------------------------------------------------------- networks, credentials
network:
  description: Addresses and facts of computer networks.
url:
  parent: network
  description: A web address.
  headers: url, uri, link, website, web site, homepage, webpage, href, sitio web, enlace, lien, site web, webseite
  hints: web, referrer
  pattern: '(?i)((https?|s?ftp|s3)://(?![^/\s]*:[^/\s]*@)|www\.)\S+( \S+){0,5}'
  format: '\S*\w[./]\w.*'
image_url:
  parent: url
  description: The web address of a picture.
  sensitivity: personal
  sensitive_when: about_people
  headers: image url, image, photo, photo url, picture, thumbnail, logo, avatar, imagen, foto, bild
domain_name:
  parent: network
  description: A domain or host name.
  headers: domain, hostname, host, fqdn, dominio, domaine
  pattern: '(?!www\.)([a-z\d-]+\.)+(com|org|net|edu|gov|io|info|biz|co|uk|de|fr|es|ca|au)'
  format: '[\w-]+(\.[\w-]+)+'
ip_address:
  parent: network
  description: An IP address.
  sensitivity: personal
  headers: ip, ip address, ipv 4, ipv 6, remote address, direccion ip, adresse ip, ip adresse
  data_types: inet, cidr
  pattern: '((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)([/:]\d+)?|(?i:(?=.*::|(.*:){7})(?=[\da-f]{3,4}:|::)[\da-f:.]{3,45}(/\d+)?)'
mac_address:
  parent: network
  description: A network card's hardware address.
  sensitivity: personal
  headers: mac address, mac, bssid
  data_types: macaddr, macaddr8
  pattern: '(?i)[\da-f]{2}([:-][\da-f]{2}){5}'
port:
  parent: network
  description: A network port.
  holds: integer
  range: 0, 65535
  headers: port, port number
user_agent:
  parent: network
  description: A browser's description of itself.
  headers: user agent
  pattern: '(Mozilla|Opera|curl|Dalvik|okhttp)/\d.*'
  format: '.*'
http_method:
  parent: network
  description: An HTTP request method.
  headers: http method, request method
  hints: method, verb
  examples: get, post, put, patch, delete, head, options
http_status:
  parent: network
  description: An HTTP response code.
  holds: integer
  range: 100, 599
  headers: http status, http code, response code, status code
device_id:
  parent: network
  description: The identifier of someone's phone or browser.
  sensitivity: personal
  holds: text, integer
  headers: device id, imei, imsi, idfa, advertising id, cookie id, device fingerprint
  format: '\S{8,}'

credential:
  description: What lets someone in.
  holds: text, integer, binary
username:
  parent: credential
  description: An account's login name.
  sensitivity: personal
  holds: text
  headers: username, user name, login, screen name, nombre de usuario, nom d utilisateur, pseudo, benutzername
  hints: user, user id, by, author, owner, handle, usuario, utilisateur, identifiant, benutzer
  format: '\S{2,64}'
password:
  parent: credential
  description: A password.
  sensitivity: secret
  headers: >-
    password, pass word, passphrase, passcode, pw, user pass, contrasena, clave de acceso, mot de
    passe, mdp, passwort, kennwort, senha, wachtwoord, sifre, пароль, パスワード, 密码, 비밀번호
  hints: pass, clave
  format: '.{3,}'
  follows: username, email
password_hash:
  parent: password
  description: A hash of a password.
  sensitivity: secret
  headers: password hash, hashed password, password digest, encrypted password, salt, pass hash, pw hash, passwort hash
  hints: password
  pattern: '\$(2[abxy]?|argon2(id|i|d)|scrypt|pbkdf2[\w-]*|[156y]|P|apr1)\$\S{20,}|(pbkdf2|scrypt|argon2|bcrypt)[\w:]*\$\S{20,}|SCRAM-SHA-256\$\S+|md5[\da-f]{32}|\{S?SHA\d*\}\S{20,}'
  format: '\S{12,}'
api_key:
  parent: credential
  description: An API key, token or other machine secret.
  sensitivity: secret
  headers: >-
    api key, token, secret, secret key, access key, auth key, app key, license key, encryption key,
    signing key, session key, session id, session cookie, credential, authorization, bearer, jwt,
    recovery code, backup code, totp seed, token hash, clave api, cle api, jeton, api schlussel
  hints: key, auth, value
  pattern: '(Bearer |Basic )(?=.*\d)[\w.+/=-]{16,}|https://(hooks\.slack\.com|discord\.com/api/webhooks)/\S+|(eyJ[\w-]{8,}\.[\w.-]{8,}|[sr]k[_-](live|test|proj|ant)[_-][\w-]{10,}|sk-\w{20,}|(AKIA|ASIA)[A-Z\d]{16}|gh[pousr]_\w{30,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abprs]-[\w-]{10,}|AIza[\w-]{35}|whsec_\w{16,}|SG\.[\w.-]{30,})'
  format: '(\w+ )?\S{8,}'
private_key:
  parent: credential
  description: A private key or a wallet's seed phrase.
  sensitivity: secret
  headers: private key, ssh key, seed phrase, clave privada, cle privee, privater schlussel
  pattern: '(?s)-----BEGIN [A-Z ]*PRIVATE KEY.*'
  format: '(?s).{16,}'
connection_string:
  parent: credential
  description: A server's address with its password.
  sensitivity: secret
  headers: connection string, dsn, database url
  pattern: '[\w+:]+://[^\s:/@]*:[^\s/@]+@\S+|(?i:.*;\s*(password|pwd)=.+)'
  format: '.*[=:].*'
card_security_code:
  parent: credential
  description: A payment card's security code.
  sensitivity: secret
  headers: cvv, cvc, card security code, card verification value, security code, cryptogramme
  format: '\d{1,3}|(?!19|20)\d{4}'
  follows: card_number, card_expiry
pin:
  parent: credential
  description: A personal identification number or one-time code.
  sensitivity: secret
  headers: pin, pin number, otp, verification code, geheimzahl
  format: '\d{3,8}'
security_answer:
  parent: credential
  description: The answer to an account recovery question.
  sensitivity: secret
  headers: security answer, secret answer, secret question answer, password hint, password answer, respuesta secreta, sicherheitsantwort

# -------------------------------------------------------------------------- text, keys and flags
text:
  description: Free or structured text.
description:
  parent: text
  description: Prose that describes something.
  headers: description, summary, abstract, synopsis, overview, narrative, descripcion, resumen, beschreibung
  hints: details, text, content, body, about
biography:
  parent: description
  description: Prose about a person.
  sensitivity: personal
  headers: biography, bio, about me, biografia, biographie, lebenslauf
comment:
  parent: text
  description: Notes or messages that someone typed.
  sensitivity: personal
  sensitive_when: about_people
  headers: comment, note, remark, message, memo, comentario, observaciones, commentaire, remarque, kommentar, bemerkung, notiz
  hints: nota
review:
  parent: text
  description: A customer's written opinion.
  headers: review, review text, review body, feedback, testimonial, resena, avis, rezension
json:
  parent: text
  description: A JSON document.
  headers: json
  hints: payload
  data_types: json, jsonb
  pattern: '(?s)(\[\s*)?\{\s*["''][^"'']*["''] ?:.*'
markup:
  parent: text
  description: HTML or XML.
  headers: html, xml
  data_types: xml
  pattern: '(?s)<(\?xml|!DOCTYPE|[a-zA-Z]\w*[ >]).*</.*'
tags:
  parent: text
  description: A list of tags or keywords.
  headers: tags, keywords, hashtags, etiquetas, mots cles, schlagworte

key:
  description: What identifies a row or refers to one.
  holds: text, integer
identifier:
  parent: key
  description: An identifier with no meaning of its own.
  headers: id, identifier, key, public key, pk, sk, ref, number, no, identificador, numero, identifiant, nummer
  hints: reference
  format: '\S+( \S+)?'
uuid:
  parent: identifier
  description: A UUID.
  headers: uuid, guid
  data_types: uuid
  pattern: '(?i)\{?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\}?'
  format: '(?i)\{?[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}\}?'
foreign_key:
  parent: identifier
  description: A reference to a row of another table.
  headers: fk
code:
  parent: key
  description: A short code from some list.
  headers: code, abbreviation, acronym, fips, codigo, kurzel
  format: '\S{1,24}( \S{1,8})?'
hash:
  parent: key
  description: A checksum or digest.
  headers: hash, checksum, digest, md 5, sha, etag
  pattern: '(?i)(?=.*[a-f])([\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})'
  format: '\S{8,}'
slug:
  parent: key
  description: A name in the form that a web address takes.
  headers: slug, permalink
  format: '[\w/-]+'

category:
  description: One of a few classes.
  holds: text, integer
  headers: category, type, kind, class, classification, group, segment, subcategory, subtype, categoria, tipo, categorie, kategorie
status:
  parent: category
  description: The stage that something has reached.
  holds: text, integer
  headers: status, stage, disposition, outcome, estatus, statut
  hints: state, phase, result, estado, etat
  examples: >-
    active, inactive, open, closed, pending, approved, rejected, denied, completed, complete,
    in progress, in_progress, cancelled, canceled, expired, suspended, draft, published, archived,
    resolved, failed, success, issued, submitted, on hold, done, enabled, disabled, activo, inactivo,
    pendiente, actif, inactif, en cours, aktiv, inaktiv, offen
order_status:
  parent: status
  description: The stage that an order has reached.
  headers: order status, shipping status, delivery status, fulfillment status, estado del pedido, estado pedido, statut commande, bestell status
  hints: status, state, estado, statut
  examples: shipped, delivered, processing, refunded, returned, placed, packed, in transit, dispatched, enviado, entregado, expédié, livré, versendet, geliefert
flag:
  parent: category
  description: Yes or no.
  holds: flag
  headers: flag, is, has, indicator, active, enabled, verified, deleted, bool, yn
  data_types: boolean
  pattern: '(?i)true|false|yes|no|y|n|oui|non|ja|nein|s[ií]'
  format: '.*'
priority:
  parent: category
  description: How urgent or severe something is.
  holds: text, integer
  headers: priority, severity, urgency, risk level, prioridad, priorite, prioritat
  examples: low, medium, high, critical, urgent, normal, minor, major, blocker
grade:
  parent: category
  description: A grade, mark or tier.
  holds: text, number
  headers: grade, grade level, tier, grado
