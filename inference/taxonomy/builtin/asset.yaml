Asset:
  description: Something owned and kept track of.
  aliases: fixed asset, resource
  attributes: asset tag, description, purchase date, cost, depreciation, location, custodian, asset
    id, asset type, asset class, condition, install date, owner, useful life, book value

Inventory:
  parents: Asset
  description: The stock held of each product.
  aliases: stock, stock level, stock item, on hand
  kinds: lot, batch, book copy
  attributes: inventory id, product id, warehouse id, store id, quantity on hand, reorder level,
    batch, sku, stock level, bin, lot number, reserved, expiry date, units in stock

Equipment:
  parents: Asset
  description: A machine or tool.
  kinds: machine, tool, instrument
  attributes: equipment id, serial number, model, manufacturer, installed, last service, condition,
    warranty, machine, calibration date

Device:
  parents: Asset
  description: A sensor, meter or other connected thing.
  aliases: iot device
  kinds: sensor, meter
  attributes: device id, serial number, firmware, mac address, last seen

Server:
  parents: Asset
  description: A computer in a network.
  aliases: host, instance, node
  kinds: virtual machine, cluster
  attributes: hostname, ip address, operating system, cpu, memory, region, environment

Vehicle:
  parents: Asset
  description: A car, van or truck in a fleet.
  iri: https://schema.org/Vehicle
  aliases: fleet, fahrzeug, vehiculo, véhicule
  kinds: truck, bus, bike
  attributes: vin, license plate, make, model, year, odometer, owner, body type, color, fuel type,
    registration, fleet number, plate state, mileage

Aircraft:
  parents: Asset
  description: An aeroplane or spacecraft.
  aliases: plane, airplane
  kinds: spacecraft, satellite, rocket
  attributes: aircraft, manufacturer, model, seats, range, registration, first flight
  examples: Boeing 747-400; Airbus A320; Cessna 172; F-16 Fighting Falcon; Supermarine Spitfire

Ship:
  parents: Asset
  description: A ship or boat.
  aliases: vessel, boat
  attributes: ship name, imo, flag, tonnage, launched, class
  examples: USS Enterprise; HMS Victory; RMS Queen Mary; MV Ever Given

Security:
  parents: Asset
  description: A share, bond, fund or coin.
  aliases: equity, ticker, stock
  kinds: bond, fund, etf, cryptocurrency, holding, portfolio
  attributes: symbol, name, exchange, isin, price, market cap, yield, shares
  examples: Vanguard 500 Index Fund; SPDR Gold Shares; Bitcoin; US Treasury 10 Year
  values: NYSE NASDAQ

Network:
  parents: Asset
  description: A part of a network of computers, cables or pipes.
  aliases: subnet, ip range
  kinds: vlan, ip address, interface, cable, circuit, pipeline
  attributes: prefix, address, gateway, vlan id, port, bandwidth, device id, termination

Infrastructure:
  parents: Asset
  description: A fixture that is installed and kept up, mostly out of doors.
  aliases: street furniture
  kinds: hydrant, street light, sign, pole, manhole, parking meter, charger
  attributes: asset id, location, install date, material, condition, latitude, longitude
