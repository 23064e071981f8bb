# Words that suggest a special category, in a name or a cell. Each is in the singular, and `_` is a
# space. They are features of the fitted models: refit them after a change.

health: >-
  health medical clinical patient diagnosis diagnosed diagnostic disease illness ill sick sickness
  symptom syndrome disorder injury injured disability handicap handicapped impairment impaired
  wheelchair mobility blind deaf mute amputee paralysis autism autistic adhd dyslexia dyslexic
  neurodivergent dementia alzheimer parkinson epilepsy epileptic seizure stroke migraine sclerosis
  diabetes diabetic insulin glucose hba1c cholesterol hypertension hypertensive blood cardiac heart
  pacemaker asthma asthmatic copd pneumonia bronchitis tuberculosis malaria covid influenza flu
  infection infected infectious hiv aids hepatitis syphilis chlamydia herpes std sti cancer tumor
  tumour oncology chemo chemotherapy radiotherapy leukemia melanoma carcinoma kidney renal dialysis
  transplant arthritis osteoporosis anemia anaemia celiac coeliac thyroid obese obesity bmi allergy
  allergic allergen anaphylaxis intolerance intolerant pregnant pregnancy expecting prenatal
  antenatal maternity gestation gestational miscarriage abortion fertility infertility ivf
  breastfeeding menstrual menopause mental psychiatric psychiatrist psychological depression
  depressed antidepressant anxiety bipolar schizophrenia psychosis ptsd suicide suicidal self_harm
  anorexia bulimia therapy counselling counseling rehab rehabilitation addiction addict addicted
  alcoholic alcoholism alcohol smoker smoking tobacco nicotine cannabis opioid overdose drug
  medication medicine prescription prescribed dose dosage vaccine vaccinated vaccination immunization
  immunisation immunized immunocompromised surgery surgical hospitalized hospitalised hospitalization
  inpatient outpatient icd snomed loinc rxnorm comorbidity chronic terminal_illness palliative
  hospice triage biopsy pathology fracture pain fever hearing_aid special_need sick_leave
genetic: genetic gene genome genomic genotype dna allele brca mutation karyotype haplogroup
biometric: >-
  biometric fingerprint thumbprint finger_print iris retina retinal faceprint facial face_id
  face_template face_scan voiceprint voice_print palm_print palm_vein minutia
sex_life: >-
  sexual sexuality sexually orientation gay lesbian bisexual homosexual heterosexual asexual
  pansexual queer lgb lgbt lgbtq lgbtqia lgbti transgender trans same_sex contraception
  contraceptive condom virgin fetish sex_life sex_partner sex_worker
ethnicity: >-
  ethnic ethnicity race racial ancestry hispanic latino latina latinx black caucasian asian arab
  african_american indigenous aboriginal native_american first_nation inuit maori pacific_islander
  roma romani gypsy traveller sami tribe tribal caste dalit minority bame bipoc multiracial skin_color
  skin_colour
religion: >-
  religion religious faith belief creed denomination worship church mosque synagogue temple parish
  congregation christian catholic protestant anglican baptist methodist lutheran evangelical mormon
  muslim islam islamic sunni shia jewish jew judaism hindu hinduism sikh buddhist buddhism jain
  atheist agnostic baptism baptised baptized communion kosher halal ramadan sabbath prayer tithe
politics: >-
  political politics partisan party_member party_membership party_affiliation ideology democrat
  republican conservative liberal socialist communist libertarian tory left_wing right_wing vote
  voted voting ballot activist
union: >-
  union unionised unionized trade_union shop_steward bargaining works_council picket striker checkoff
offence: >-
  criminal crime offence offense offender conviction convicted convict felony felon misdemeanor
  misdemeanour arrest arrested arrestee police_caution police_record police_check background_check
  dbs crb prosecution prosecuted indicted indictment guilty plea sentenced sentencing prison prisoner
  imprisonment imprisoned jail incarcerated incarceration inmate probation parole bail warrant dui
  dwi theft burglary robbery assault murder homicide shoplifting restraining_order
