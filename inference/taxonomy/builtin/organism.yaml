Organism:
  description: A kind of living thing.
  iri: https://schema.org/Taxon
  aliases: species, taxon, taxa, wildlife, biodiversity
  attributes: scientific name, common name, family, genus, order, kingdom, conservation status
  examples: Homo sapiens; Escherichia coli; Drosophila melanogaster; Arabidopsis thaliana

Animal:
  parents: Organism
  description: An animal or a species of one.
  aliases: fauna, tier, animaux
  kinds: mammal, reptile, amphibian, pet, livestock, breed, dog
  attributes: animal, common name, scientific name, habitat, diet, weight, lifespan, status, breed,
    animal id, species, sex, age, color, intake date, outcome, shelter, body mass, microchip
  examples: African Elephant; Gray Wolf; Red Fox; Panthera leo; Giant Panda; Green Sea Turtle; White-tailed
    Deer; Labrador Retriever; Tree Frog
  values: endangered vulnerable Mammalia

Bird:
  parents: Animal
  description: A species of bird.
  aliases: bird sighting, vogel, oiseau
  attributes: bird, common name, scientific name, family, wingspan, season, abundance
  examples: American Robin; Bald Eagle; Mallard; Great Blue Heron; House Sparrow; Barn Owl; Yellow
    Warbler; Herring Gull; Turdus merula
  values: migrant breeding resident

Fish:
  parents: Animal
  description: A species of fish.
  attributes: fish, common name, scientific name, length, weight
  examples: Atlantic Salmon; Rainbow Trout; Largemouth Bass; Bluefin Tuna; Cod; Great White Shark

Insect:
  parents: Animal
  description: A species of insect or spider.
  kinds: butterfly
  attributes: common name, scientific name, order, family, species, life stage, trap, specimens
  examples: Monarch Butterfly; Honey Bee; Stag Beetle; Luna Moth; Apis mellifera

Plant:
  parents: Organism
  description: A plant, tree or crop.
  aliases: plant species, flora, pflanze, plante, planta
  kinds: tree, flower, crop, herb, seed
  attributes: botanical name, common name, family, height, bloom time, flower color, sun, soil,
    hardiness zone, tree id, species, trunk diameter, canopy, planted, condition, cultivar, petal
    length
  examples: Quercus alba; Red Maple; Lavender; Rosa rugosa; Purple Coneflower; Pinus sylvestris; Sunflower;
    Salvia officinalis; Wild Geranium
  values: perennial annual shrub native Asteraceae Rosaceae

Microbe:
  parents: Organism
  description: A bacterium, virus or fungus.
  kinds: bacteria, virus, fungus, mushroom, pathogen, strain
  attributes: species, strain, host, genome size
  examples: Staphylococcus aureus; Influenza A virus; Amanita muscaria; Candida albicans
