Organization:
  description: A company, institution or other body of people.
  iri: https://schema.org/Organization
  aliases: org, organisation, institution, association, legal entity
  kinds: committee, union, league, sponsor, laboratory, studio, record label, payer, constructor,
    provider
  attributes: name, address, city, phone, website, founded, type
  examples: Red Cross; National Association of Realtors; Chamber of Commerce; Royal Society; Rotary
    Club

Company:
  parents: Organization
  description: A business that trades for profit.
  iri: https://schema.org/Corporation
  aliases: corporation, firm, business, enterprise, empresa, firma, unternehmen, entreprise,
    société, azienda, bedrijf, account
  kinds: employer, startup, manufacturer, publisher, insurer, call center
  attributes: company, industry, sector, revenue, profits, assets, market value, employees,
    headquarters, country, ceo, ticker, rank, business name, entity type, registration number,
    incorporation date, registered agent, legal name, trade name, naics code, funding, founder
  examples: Walmart; Exxon Mobil; Apple Inc.; Toyota Motor; Siemens AG; General Electric; Samsung
    Electronics; Nestle; Procter & Gamble; JPMorgan Chase; Acme Holdings Ltd
  values: Inc Corp Ltd Group banking oil gas retail technology insurance telecommunications

Supplier:
  parents: Organization
  description: A business that goods or services are bought from.
  aliases: vendor, lieferant, proveedor, fournisseur, fornitore, fornecedor, lieferanten
  kinds: seller, merchant, wholesaler, distributor, partner, reseller
  attributes: supplier id, company name, contact name, phone, payment terms, tax id, country

Carrier:
  parents: Organization
  description: A business that moves freight.
  aliases: shipper, shipping company, haulier
  attributes: carrier name, scac, phone, service level
  examples: DHL; FedEx; UPS; Maersk

Airline:
  parents: Organization
  description: A company that flies passengers or cargo.
  iri: https://schema.org/Airline
  aliases: air carrier
  attributes: airline, iata, icao, callsign, hub, fleet size, alliance, country
  examples: Lufthansa; Delta Air Lines; Qantas; Air France; Emirates; Ryanair; Singapore Airlines;
    British Airways

Bank:
  parents: Organization
  description: A financial institution.
  iri: https://schema.org/BankOrCreditUnion
  aliases: financial institution
  kinds: credit union, lender
  attributes: bank name, swift code, routing number, total assets, deposits, city
  examples: Wells Fargo Bank; Deutsche Bank; First National Bank; Navy Federal Credit Union; Banco
    Santander

Brand:
  parents: Organization
  description: A name that products are sold under.
  iri: https://schema.org/Brand
  aliases: make, marque, trademark
  attributes: brand name, logo, owner, brand value

Local Business:
  parents: Organization, Place
  description: A business with premises that serve a neighbourhood.
  iri: https://schema.org/LocalBusiness
  aliases: business listing, business directory, licensed business
  kinds: salon, garage
  attributes: business name, address, telephone, opening hours, price range, rating, category
  examples: City Plumbing & Heating; Main Street Auto Repair; Bella Hair Salon; Sunrise Dental Care;
    Ace Locksmith LLC; Green Lawn Services; Downtown Cleaners; Summit Insurance Agency; Quality Roofing
    Contractors; Family Law Office; Pet Grooming Studio; Express Tyres & MOT
  values: Mo-Fr 09:00-17:00 Monday Saturday

Store:
  parents: Organization, Place
  description: A shop or branch that sells to the public.
  iri: https://schema.org/Store
  aliases: shop, outlet, retailer, retail location, tienda, magasin, filiale, negozio, loja
  kinds: branch, supermarket, pharmacy, dealership
  attributes: store id, store name, manager, address, city, opening hours, square feet
  examples: Walgreens Pharmacy; Tesco Express; Home Depot Store; Corner Market; Aldi

Restaurant:
  parents: Organization, Place
  description: A place that serves food or drink.
  iri: https://schema.org/Restaurant
  aliases: eatery, diner, food establishment, restaurante, ristorante, gaststätte
  kinds: cafe, bar, pub, brewery, bakery
  attributes: restaurant name, cuisine, address, telephone, price range, rating, menu, accepts reservations
  examples: Golden Dragon; Luigi's Pizzeria; The Red Lion Pub; Sakura Sushi Bar; Blue Moon Cafe; Taco
    Bell; Le Petit Bistro; Smokehouse Grill; Trattoria Roma; Burger Kitchen
  values: Italian Chinese Mexican pizza seafood burgers dining food menu $$ lunch dinner

Hotel:
  parents: Organization, Place
  description: A place that lodges travellers.
  iri: https://schema.org/Hotel
  aliases: lodging, accommodation, inn, guesthouse, albergo, pension, pousada, auberge
  kinds: motel, hostel, resort
  attributes: hotel name, stars, address, rooms, check-in time, check-out time, amenities, price per
    night, rating
  examples: Hilton Garden Inn; Grand Hotel Plaza; Holiday Inn Express; Seaside Resort & Spa; Marriott
    Downtown; Best Western Lodge; Hotel Bellevue; Villa Rosa Bed and Breakfast; Comfort Suites; Ibis
    Budget City Centre; Radisson Blu; Beachfront Holiday Apartments; The Ritz-Carlton
  values: rooms free wifi pool breakfast parking guests stay located night air conditioning

Hospital:
  parents: Organization, Place
  description: An institution that treats patients.
  iri: https://schema.org/Hospital
  aliases: medical center, health facility, infirmary, health center, krankenhaus, hôpital, ospedale,
    klinik, klinikum, clinica, clinique, ziekenhuis, szpital, больница
  kinds: clinic, nursing home
  attributes: hospital name, address, city, phone, beds, emergency services, ownership, medical specialty,
    trauma level
  examples: Massachusetts General Hospital; St. Mary's Medical Center; Mayo Clinic; Children's Hospital;
    Memorial Regional Hospital; Royal Infirmary; Mercy Health Center; Apollo Hospitals
  values: acute care patients emergency surgery medical health

School:
  parents: Organization, Place
  description: An institution that teaches children.
  iri: https://schema.org/School
  aliases: academy, schule, école, escuela, scuola, escola, colegio
  kinds: high school, primary school, kindergarten, school district, childcare
  attributes: school name, district, grades, enrollment, principal, address, phone, student teacher
    ratio, school type, school code, charter, grade span, school board
  examples: Lincoln Elementary School; Central High School; St. Joseph's Primary School; Westside
    Middle School; Montessori Academy; Grammar School
  values: public private grades PK-5 K-12 students

University:
  parents: Organization
  description: An institution of higher education.
  iri: https://schema.org/CollegeOrUniversity
  aliases: college, higher education institution, universität, université, universidad, università,
    universidade, hochschule, universiteit, университет
  kinds: campus, business school
  attributes: university, institution, location, rank, students, tuition, founded, acceptance rate
  examples: Harvard University; University of Oxford; Boston College; Massachusetts Institute of Technology;
    Ohio State University; Community College; University of Tokyo; ETH Zurich
  values: undergraduate degree campus public private

Library:
  parents: Organization, Place
  description: An institution that lends books.
  iri: https://schema.org/Library
  aliases: public library, library branch, bibliothek, bibliothèque, biblioteca
  attributes: library name, branch, address, opening hours, phone, collection size, holdings,
    circulation, visits, library system
  examples: Central Public Library; Carnegie Library; County Branch Library; British Library; Stadtbibliothek

Government Agency:
  parents: Organization
  description: A body of government.
  iri: https://schema.org/GovernmentOrganization
  aliases: agency, authority, public body
  kinds: ministry, police department, fire station, embassy
  attributes: agency name, acronym, jurisdiction, budget, website, bureau, head, parent agency
  examples: Department of Transportation; Environmental Protection Agency; Ministry of Finance; City
    Police Department; Federal Trade Commission

Nonprofit:
  parents: Organization
  description: A charity or other body that does not trade for profit.
  iri: https://schema.org/NGO
  aliases: charity, ngo
  kinds: foundation
  attributes: name, ein, mission, cause, income, charity number, trustees, ruling date
  examples: Oxfam; Habitat for Humanity; Ford Foundation; United Way; Wildlife Trust

Political Party:
  parents: Organization
  description: A group that contests elections.
  iri: https://schema.org/PoliticalParty
  aliases: party, partei, parti, partido, partito
  attributes: party, leader, ideology, seats, votes, founded, abbreviation
  examples: Labour Party; Democratic Party; Christian Democratic Union; Green Party; Socialist Party;
    National Front; Liberal Alliance
  values: conservative liberal social democracy left right

Sports Team:
  parents: Organization
  description: A team or club that competes in a sport.
  iri: https://schema.org/SportsTeam
  aliases: team, club, franchise, standings, league table
  attributes: team, league, conference, wins, losses, draws, points, coach, stadium, season
  examples: Manchester United; New York Yankees; Real Madrid; Boston Celtics; Green Bay Packers; FC
    Bayern; Toronto Maple Leafs

Music Group:
  parents: Organization
  description: A band or ensemble.
  iri: https://schema.org/MusicGroup
  aliases: band
  kinds: orchestra
  attributes: band, genre, members, formed, label
  examples: The Beatles; Led Zeppelin; Metallica; Pink Floyd; Radiohead; AC/DC

Broadcaster:
  parents: Organization
  description: A radio or television station.
  iri: https://schema.org/RadioStation
  aliases: tv channel, television network
  kinds: radio station, tv station
  attributes: call sign, frequency, format, city of license, owner, channel, power
  examples: WNYC-FM; KQED; BBC Radio 1; KABC 790 AM; WGN; CNN; Classic FM
  values: FM AM MHz news talk country classic rock adult contemporary

Department:
  parents: Organization
  description: A unit inside an organization.
  aliases: dept, business unit, org unit, abteilung, departamento
  kinds: division, cost center, ward
  attributes: department id, department name, manager, location, budget
  examples: Human Resources; Finance; Engineering; Marketing; Customer Support

Tenant:
  parents: Organization
  description: An organization that has its own space in an application.
  kinds: workspace
  attributes: tenant id, slug, plan, domain, created at

Group:
  parents: Organization
  description: Users or people who are handled together.
  aliases: user group, team
  kinds: cohort, household, audience, mailing list
  attributes: group name, description, owner, member count
