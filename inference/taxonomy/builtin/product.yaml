Product:
  description: Something made to be sold.
  iri: https://schema.org/Product
  aliases: item, goods, merchandise, sku, product catalog, produkt, producto, artikel, produit, prodotto,
    produto, produkte
  kinds: product variant, toy, clothing, furniture, weapon, product model
  attributes: product name, sku, price, brand, category, description, color, size, weight, availability,
    barcode
  examples: Men's Cotton T-Shirt Blue; Stainless Steel Water Bottle 750ml; Wireless Bluetooth Headphones;
    Leather Wallet Black; Oak Dining Table; Moisturizing Face Cream 50 ml; LED Desk Lamp; Sterling
    Silver Necklace; Replacement Filter Kit 2-Pack; Running Shoes
  values: InStock OutOfStock NewCondition USD EUR 19.99 free shipping quality made of size

Part:
  parents: Product
  description: A component or material that goes into a product.
  aliases: component, spare part, bom
  kinds: material, raw material, bill of materials
  attributes: part number, description, unit cost, manufacturer, material, lead time
  examples: Hex Bolt M8; Ball Bearing; Brake Pad; 10k Resistor; Gasket

Food:
  parents: Product
  description: A food, drink or dish.
  iri: https://schema.org/MenuItem
  aliases: nutrition, grocery
  kinds: menu item, menu, dish, ingredient, beverage, cereal, candy
  attributes: food, serving size, calories, protein, fat, carbohydrate, sugar, sodium, fiber
  examples: Apple, raw; Cheddar cheese; Whole milk; Brown rice; Chicken breast; Orange juice; Broccoli;
    Cheeseburger

Wine or Beer:
  parents: Product
  description: A wine, beer or spirit.
  aliases: liquor
  kinds: wine, beer, whisky
  attributes: name, winery, vintage, variety, region, abv, brewery, style
  examples: Chateau Margaux 2010; Cabernet Sauvignon Reserve; Pinot Noir; India Pale Ale; Guinness
    Stout

Electronic Device:
  parents: Product
  description: A model of phone, camera or computer.
  aliases: electronics
  kinds: smartphone, laptop, camera, processor
  attributes: model, brand, screen size, memory, storage, battery, resolution, released
  examples: iPhone 12 Pro; Samsung Galaxy S21; Canon EOS 5D; ThinkPad X1; Intel Core i7-9700K
  values: GB GHz MP

Car Model:
  parents: Product
  description: A model of car or motorcycle.
  iri: https://schema.org/Car
  aliases: car, automobile, auto, vehicle model
  kinds: motorcycle
  attributes: make, model, year, engine, horsepower, mpg, cylinders, transmission, price, mileage
  examples: Toyota Corolla; Ford F-150; Honda Civic; BMW 320i; Volkswagen Golf; Tesla Model 3; Chevrolet
    Camaro
  values: sedan SUV diesel automatic

Service:
  parents: Product
  description: Work that is offered for a fee.
  iri: https://schema.org/Service
  aliases: offering
  attributes: service name, description, rate, duration

Plan:
  parents: Product
  description: A tier that customers subscribe to.
  aliases: pricing plan, subscription plan, tariff, tier
  attributes: plan name, monthly price, billing interval, features, trial days
  examples: Free; Basic; Pro; Premium; Enterprise

Price:
  parents: Product
  description: What a product costs, and when.
  iri: https://schema.org/PriceSpecification
  aliases: price list, price history, pricing, rate card
  kinds: fare, cost history
  attributes: product id, list price, currency, valid from, valid to

Promotion:
  parents: Product
  description: A discount or special offer.
  iri: https://schema.org/Offer
  aliases: offer, promo code
  kinds: coupon, discount, voucher, gift card
  attributes: code, discount percent, valid from, expires, minimum spend
