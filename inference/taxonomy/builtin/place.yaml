Place:
  description: Somewhere on a map.
  iri: https://schema.org/Place
  aliases: location, site, point of interest, poi, locality, geography
  kinds: farm, field, cave, glacier, cemetery, prison, lighthouse
  attributes: name, latitude, longitude, address, city, country, elevation
  examples: Times Square; Old Town; Market Place; Harbour Point; Town Hall; Community Centre

Country:
  parents: Place
  description: A sovereign state or territory.
  iri: https://schema.org/Country
  aliases: nation, pais, pays, land, länder, paese, staat
  attributes: country, capital, population, area, currency, iso code, gdp, language, continent, calling
    code
  examples: Afghanistan; Albania; Brazil; Canada; France; Germany; India; Japan; Kenya; Mexico; United
    States; Zimbabwe

State or Province:
  parents: Place
  description: A first-level division of a country.
  iri: https://schema.org/State
  aliases: state, province, us state, provincia, bundesland, estado
  kinds: canton, prefecture
  attributes: state, abbreviation, capital, population, area, largest city, country
  examples: Alabama; California; Texas; New York; Ontario; Bavaria; Queensland; Ohio; Maharashtra;
    Wyoming

County:
  parents: Place
  description: A local division of a state or city.
  iri: https://schema.org/AdministrativeArea
  aliases: local authority
  kinds: district, borough, parish, census tract, neighborhood, constituency, precinct
  attributes: county, state, fips code, county seat, population, area
  examples: Orange County; Cook County; Kent; Jefferson Parish; Harris County; North District

City:
  parents: Place
  description: A city, town or village.
  iri: https://schema.org/City
  aliases: town, municipality, capital, ciudad, stadt, ville, città, cidade, gemeinde, commune, municipio,
    comune, город
  kinds: village, settlement, metro area
  attributes: city, country, state, population, latitude, longitude, elevation, mayor, time zone
  examples: London; Tokyo; Chicago; Sao Paulo; Mumbai; Berlin; Los Angeles; Cairo; Sydney; Houston;
    Toronto; Shanghai; Springfield; Lyon; Heidelberg; Leeds; Valencia; Bologna; Krakow; Utrecht
  values: town municipality village

Region:
  parents: Place
  description: An area drawn for sales, planning or statistics.
  aliases: sales territory
  kinds: territory, zone, market
  attributes: region id, region name, description
  examples: North East; EMEA; Western; Asia Pacific; Midwest

Continent:
  parents: Place
  description: One of the Earth's great landmasses.
  iri: https://schema.org/Continent
  attributes: continent, area
  examples: Africa; Asia; Europe; North America; Oceania; Antarctica

Address:
  parents: Place
  description: Where post is delivered.
  iri: https://schema.org/PostalAddress
  aliases: addr, mailing address, street address, shipping address, billing address, adresse, direccion,
    indirizzo, endereco
  attributes: address id, street, address line 2, city, state, postal code, country
  examples: 123 Main Street; 47 Oak Avenue; 10 Downing Street; 900 Park Blvd Suite 4

Postal Area:
  parents: Place
  description: The area that a postal code covers.
  aliases: zip code, postcode, postal code, zip
  attributes: zip code, city, state, county, latitude, longitude

Mountain:
  parents: Place
  description: A peak, hill or volcano.
  iri: https://schema.org/Mountain
  aliases: peak, summit, hill, mount, berg, gipfel, mont, monte, montagne
  kinds: volcano, mountain range
  attributes: mountain, peak, height, elevation, range, prominence, first ascent, metres, feet
  examples: Mount Everest; K2; Mont Blanc; Kilimanjaro; Ben Nevis; Mount Rainier; Matterhorn; Longs
    Peak; Aconcagua; Scafell Pike
  values: Himalaya Alps Andes Rockies ft m

Lake:
  parents: Place
  description: A lake or reservoir.
  iri: https://schema.org/LakeBodyOfWater
  aliases: loch, lac, lago, stausee, meer
  kinds: reservoir, pond
  attributes: lake, surface area, depth, volume, elevation, shoreline, county, acres
  examples: Lake Superior; Lake Victoria; Loch Ness; Lake Baikal; Crater Lake; Mead Reservoir; Walden
    Pond; Lake Geneva

River:
  parents: Place
  description: A river or stream.
  iri: https://schema.org/RiverBodyOfWater
  aliases: stream, creek, waterway, fluss, rio, rivière, fiume
  attributes: river, length, source, mouth, basin area, discharge
  examples: Nile; Amazon River; Danube; Mississippi River; Yangtze; Rhine; Bear Creek

Sea:
  parents: Place
  description: A sea, ocean or gulf.
  iri: https://schema.org/SeaBodyOfWater
  kinds: ocean, gulf, bay
  attributes: sea, depth, area
  examples: Pacific Ocean; Baltic Sea; Gulf of Mexico; Red Sea; Bay of Bengal

Island:
  parents: Place
  description: Land surrounded by water.
  aliases: isle, insel, île, isla
  kinds: archipelago
  attributes: island, area, island group, population
  examples: Greenland; Borneo; Isle of Man; Sicily; Baffin Island; Maui

Desert:
  parents: Place
  description: A dry region.
  attributes: desert, area
  examples: Sahara; Gobi; Kalahari; Atacama; Mojave

Park:
  parents: Place
  description: A park, forest or nature reserve.
  iri: https://schema.org/Park
  aliases: protected area, parc, parque, parco
  kinds: national park, nature reserve, garden, playground, campground, beach
  attributes: park name, acres, address, established, visitors, facilities
  examples: Yellowstone National Park; Central Park; Riverside State Park; Hyde Park; Botanical Gardens;
    Wildlife Refuge; Memorial Playground
  values: trails picnic camping hiking

Trail:
  parents: Place
  description: A path for walking or cycling.
  aliases: hike, footpath, cycle path
  attributes: trail name, distance, difficulty, elevation gain
  examples: Appalachian Trail; Pennine Way; Ridge Loop Trail

Airport:
  parents: Place
  description: Where aircraft take off and land.
  iri: https://schema.org/Airport
  aliases: airfield, aerodrome, flughafen, aéroport, aeropuerto, aeroporto, luchthaven, аэропорт
  attributes: airport, iata code, icao code, city, country, passengers, runway, elevation
  examples: Heathrow Airport; Los Angeles International Airport; Charles de Gaulle; O'Hare International;
    Frankfurt Airport; Municipal Airport; Changi
  values: LAX JFK LHR ATL Intl

Station:
  parents: Place
  description: Where trains, buses or ships stop.
  iri: https://schema.org/TrainStation
  aliases: railway station, bahnhof, gare, estación, stazione
  kinds: stop, bus stop, terminal, port, harbor, bike station
  attributes: station name, stop id, line, platform, latitude, longitude, zone, stop name, stop
    code, docks, wheelchair boarding
  examples: Grand Central Terminal; King's Cross Station; Union Station; Gare du Nord; Main St & 5th
    Ave

Road:
  parents: Place
  description: A street or highway.
  aliases: street, highway, road segment
  attributes: road name, length, lanes, speed limit, surface, from, to, street name, segment id,
    from street, to street, pavement condition, road class, centerline
  examples: Interstate 95; Route 66; M25 Motorway; Pacific Coast Highway

Route:
  parents: Place
  description: A line that transport follows.
  aliases: transit line, bus route
  attributes: route id, route name, origin, destination, distance, stops

Building:
  parents: Place
  description: A building or monument.
  iri: https://schema.org/LandmarksOrHistoricalBuildings
  aliases: structure, gebäude, schloss, burg, château, castillo, castello, palazzo, edificio, torre
  kinds: skyscraper, tower, landmark, monument, castle, palace, fortress, historic site
  attributes: building, city, height, floors, year built, architect, use
  examples: Burj Khalifa; Empire State Building; Eiffel Tower; Taipei 101; Windsor Castle; One World
    Trade Center; Willis Tower; Palace of Versailles; Tower of London; Lincoln Memorial; Colosseum;
    Neuschwanstein Castle; Old Manor House; Fort Sumter; Roman Ruins
  values: century built historic heritage architecture

Bridge:
  parents: Place
  description: A bridge, tunnel or dam.
  iri: https://schema.org/Bridge
  kinds: tunnel, dam
  attributes: bridge, span, length, crosses, opened
  examples: Golden Gate Bridge; Brooklyn Bridge; Hoover Dam; Channel Tunnel

Museum:
  parents: Place
  description: A museum or gallery.
  iri: https://schema.org/Museum
  aliases: musée, museo, museu, muzeum, музей
  kinds: art gallery
  attributes: museum, city, address, visitors, opening hours, admission, collection
  examples: Louvre Museum; British Museum; Museum of Modern Art; National Gallery; Natural History
    Museum; Museo del Prado; Science Center; Heritage Museum; Maritime Museum; Deutsches Museum; Musée
    d'Orsay; Railway Museum
  values: exhibition art history collection

Attraction:
  parents: Place
  description: Somewhere that tourists visit.
  iri: https://schema.org/TouristAttraction
  aliases: tourist attraction, sight
  kinds: theme park, zoo, ski resort, golf course
  attributes: attraction, location, visitors, ticket price, rating, monument, landmark, designated,
    inscription, heritage
  examples: Disneyland; San Diego Zoo; Niagara Falls; Sea Life Aquarium; Pebble Beach Golf Links

Venue:
  parents: Place
  description: A stadium, theatre or hall.
  iri: https://schema.org/EventVenue
  kinds: stadium, arena, theater, cinema, concert hall, circuit, racetrack, ballpark
  attributes: venue, capacity, city, home team, opened
  examples: Wembley Stadium; Madison Square Garden; Fenway Park; Royal Albert Hall; Camp Nou; Odeon
    Cinema

Place of Worship:
  parents: Place
  description: A church, mosque or temple.
  iri: https://schema.org/PlaceOfWorship
  aliases: kirche, église, iglesia, chiesa, igreja
  kinds: church, mosque, temple, synagogue, cathedral, chapel, abbey
  attributes: name, denomination, address, diocese
  examples: St. Paul's Cathedral; First Baptist Church; Blue Mosque; Golden Temple

Facility:
  parents: Place
  description: A room, court or other space that can be used or booked.
  aliases: amenity
  kinds: room, meeting room, classroom, parking lot, office, seat, bed, desk, berth
  attributes: facility id, name, capacity, floor, cost, maintenance, facility name, facility type,
    site name, address, hours, operator, services, phone
  examples: Tennis Court 1; Conference Room A; Swimming Pool; Gym; Main Hall

Warehouse:
  parents: Place
  description: Where stock is kept.
  aliases: depot, distribution center, storage location, lager, almacen, entrepot
  attributes: warehouse id, name, address, capacity, aisle

Industrial Site:
  parents: Place
  description: A factory, mine or power station.
  aliases: plant, power station
  kinds: factory, power plant, mine, refinery, oil well, wind farm
  attributes: plant name, capacity mw, fuel, operator, commissioned, latitude, well id, depth, dam,
    mine, production, permit number
  examples: Drax Power Station; Fukushima Daiichi Nuclear Plant; Hornsea Wind Farm
  values: coal gas solar hydro nuclear

Property:
  parents: Place
  description: A house, flat or plot of land.
  iri: https://schema.org/Accommodation
  aliases: real estate, property listing, housing, dwelling
  kinds: house, apartment, parcel
  attributes: address, price, bedrooms, bathrooms, square feet, lot size, year built, property type,
    parcel number, assessed value, land value, zoning, land use, owner name, tax year, sale price,
    listing, rent, garage
  examples: 3 bedroom detached house for sale; Cozy studio apartment downtown; 2 bed flat to rent
  values: condo sqft bath

Celestial Body:
  parents: Place
  description: A planet, star or galaxy.
  kinds: planet, star, galaxy, asteroid, exoplanet, moon, constellation
  attributes: name, mass, radius, orbital period, magnitude, distance, right ascension, declination
  examples: Jupiter; Mars; Sirius; Alpha Centauri; Andromeda Galaxy; Kepler-22b; NGC 1300
