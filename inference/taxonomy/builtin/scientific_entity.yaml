Scientific Entity:
  description: A substance, condition or other thing that science names.
  aliases: substance
  attributes: name, identifier, formula, classification

Chemical Element:
  parents: Scientific Entity
  description: An element of the periodic table.
  aliases: element, periodic table
  kinds: isotope
  attributes: element, symbol, atomic number, atomic weight, melting point, density
  examples: Hydrogen; Helium; Carbon; Oxygen; Iron; Uranium; Sodium

Chemical Compound:
  parents: Scientific Entity
  description: A molecule or mixture.
  iri: https://schema.org/ChemicalSubstance
  aliases: chemical, compound, molecule
  kinds: reagent, metabolite
  attributes: compound, formula, cas number, molecular weight, smiles, boiling point
  examples: Sodium chloride; Benzene; Acetic acid; Ethanol; Carbon dioxide; 2-Propanol

Mineral:
  parents: Scientific Entity
  description: A mineral or rock.
  kinds: rock, gemstone
  attributes: mineral, hardness, crystal system, luster
  examples: Quartz; Calcite; Feldspar; Pyrite; Basalt

Drug:
  parents: Scientific Entity
  description: A medicine.
  iri: https://schema.org/Drug
  aliases: medication, medicine, pharmaceutical
  kinds: vaccine
  attributes: drug name, generic name, dosage, strength, form, ndc, indication, manufacturer
  examples: Ibuprofen; Metformin; Amoxicillin 500 mg; Atorvastatin; Lisinopril; Prozac
  values: tablet capsule mg oral

Disease:
  parents: Scientific Entity
  description: An illness or other medical condition.
  iri: https://schema.org/MedicalCondition
  aliases: condition, disorder, icd code
  kinds: diagnosis, symptom, allergy, cause of death
  attributes: disease, icd code, symptoms, treatment, prevalence
  examples: Type 2 diabetes; Asthma; Hypertension; Breast cancer; Malaria; Pneumonia

Medical Procedure:
  parents: Scientific Entity
  description: A treatment or operation.
  iri: https://schema.org/MedicalProcedure
  aliases: procedure, therapy
  kinds: treatment, surgery
  attributes: procedure, cpt code, cost, duration
  examples: Appendectomy; Hip replacement; MRI scan; Colonoscopy

Body Part:
  parents: Scientific Entity
  description: An organ, bone or tissue.
  iri: https://schema.org/AnatomicalStructure
  aliases: anatomy
  kinds: organ, muscle, tissue
  attributes: name, origin, insertion, function
  examples: Femur; Liver; Biceps brachii; Cerebellum; Aorta

Gene:
  parents: Scientific Entity
  description: A gene or a variant of one.
  iri: https://schema.org/Gene
  aliases: genome
  kinds: gene expression, mutation, snp
  attributes: gene symbol, chromosome, start, end, strand, ensembl id, fold change, p value
  examples: BRCA1; TP53; EGFR; KRAS; ENSG00000141510

Protein:
  parents: Scientific Entity
  description: A protein or enzyme.
  iri: https://schema.org/Protein
  kinds: enzyme, peptide
  attributes: protein name, uniprot accession, sequence, length, organism, function
  examples: Hemoglobin subunit alpha; Insulin receptor; Tyrosine kinase; Cytochrome c oxidase

Specimen:
  parents: Scientific Entity
  description: A sample kept for study.
  aliases: sample, biosample, biospecimen, aliquot
  attributes: sample id, tissue type, collection date, donor, storage, volume, species, collector,
    locality, catalog number, identified by
