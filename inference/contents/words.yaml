# Words that the search inside cells goes by. Within an entry, _ is a space.

# Before a number. These are without accents.
phone_cues: >-
  phone telephone tel mobile mob cell cellphone call called ring fax whatsapp msisdn telefon
  telefono telefone telefoon telefonnummer handy movil celular cellulare portable puhelin tlf mobil
identity_cues: >-
  national_id national_number national_identity identity_number identity_card personal_number
  personal_code tax_id tax_number taxpayer_id tin social_security
number_words: no nr num number numero nummer id is
codes: id code pin ref time count duration
things: >-
  order invoice part sku isbn ean upc gtin serial tracking parcel model item article batch lot imei
  version build permit barcode ndc apn po mpn bestellung rechnung commande facture pedido factura
# Whose ways of writing a phone number without its country are tried.
phone_regions: >-
  ar at au be br ch cn cz de dk es fi fr gb gr hu id ie il in it jp kr mx ng nl no nz ph pl pt ro ru
  se tr ua us za

# Before an IP address, and before what only looks like one.
ip_cues: ip ips ipv4 ipv6 ip_address addr client forwarded-for login_from logged_in_from
version_cues: version ver v build release firmware assembly oid section chapter rev dns nameserver
# After an @ that is no email address's, as in logo@2x.png.
file_endings: png jpg jpeg gif webp svg avif ico css js json pdf html txt service

# The ends of keys whose values are secret.
password_keys: >-
  password passwd passphrase passcode pwd passwort kennwort wachtwoord contraseña senha mot_de_passe
  lösenord hasło
token_keys: >-
  token secret api_key access_key secret_key private_key
  account_key
paging: page next cursor continuation sync csrf publickey
placeholders: >-
  password passwd pass pwd secret token changeme your my example sample dummy placeholder redacted
  filtered hidden masked removed here none null nil true false undefined xxx todo

# Key-value tables, and pairs within documents.
key_headers: >-
  key k name attribute attr property prop field setting option param parameter variable var question
  label tag characteristic metakey keyname fieldname schlussel feld merkmal cle clave chiave sleutel
  campo champ atributo attribut
value_headers: >-
  value values val v answer response metavalue wert valeur valor valore waarde varde wartosc antwort
  reponse respuesta
name_keys: name key field label attribute property question type id k
value_keys: value values val answer v stringvalue
html_tags: html head body p div span a b i em strong br h1 h2 h3 h4 ul ol li table img font svg

# The only words that a path shows. None is a likely name, login or fact about a person.
path_words: >-
  access account action actor additional address addr after agent alias amount answer api app applicant
  args attachment attendee attribute auth author authorization backup bank before beneficiary billing
  bio birth birthday body browser business buyer by callback card cart cc change channel city client
  code comment company config connection contact content context cookie country created credential
  currency custom customer data database date db default delivery description detail device diagnosis
  display dob document domain email emergency employee employer end endpoint entry env error event
  extra family fax field file first form from full gender geo given group guardian guest hash header
  holder home host iban id identifier identity info input insurance ip item job key kind label language
  last lat latitude license line link list lng location log login lon longitude mail member message
  meta metadata method middle mobile name national nationality new note notification number oauth of
  old option order output owner param parameter parent participant pass passport password path patient
  pay payer payload payment people person personal phone photo postal postcode preference primary
  private product profile property query question reason recipient record ref reference referrer
  refresh region remote reply request response result role root row salary secondary secret sender
  server service session setting sex shipping sku smtp source ssn start state status street subject
  subscriber surname tag target tax tel telephone text time title to token total type updated uri url
  user username value visitor webhook work zip

# Names in sentences.
titles: mr mrs ms miss mx dr prof herr frau mme mlle monsieur madame sr sra señor señora dott dhr mevrouw
person_cues: >-
  dear hi hello thanks call contact regards, sincerely, attn spoke_to spoke_with speak_to talked_to met_with
  called phoned rang emailed contacted ask_for assigned_to signed_by reported_by approved_by
  requested_by submitted_by reviewed_by handled_by seen_by referred_by
  treated_by met ship_to deliver_to behalf_of name_is customer patient caller client
  employee tenant applicant nurse officer daughter son wife husband mother father hallo liebe lieber
  bonjour cher chère hola estimado estimada gentile beste
person_verbs: >-
  called phoned rang emailed wrote said says asked asks complained confirmed requested replied reported
  signed wants told agreed prescribed attended visited
after_people: >-
  is was has had will would can does did who and or at on in to from for of about with by re that
  today yesterday tomorrow last this sent left came took gave made paid met needs lives works
small_words: >-
  and the for with from into over feat von van der den ter del della des dos das les las los bin und
  bis rue sur floor suite med sal
particles: de del della di da do dos das du des la le las los van von der den ter bin al el y
before_things: >-
  the a an in at near on our new this these its your visit im am zum la le el il
not_people: >-
  inc ltd llc plc gmbh corp co company corporation group holdings partners associates bank insurance
  foundation institute university college school academy hospital clinic center centre church museum
  library theatre theater hotel restaurant cafe bar club store shop market airport station stadium
  street st road rd avenue ave boulevard drive square plaza park bridge building tower house
  city county state island islands beach bay river lake creek valley mountain mount falls springs
  heights harbor harbour port fort san santa saint north south east west award prize cup act
  edition collection series pro max plus classic support team service services sales department
  monday tuesday wednesday thursday friday saturday sunday

# Streets: after the name, before it, and joined to it.
street_words: street st road rd avenue ave boulevard blvd lane ln terrace crescent parkway pkwy highway hwy
vague_street_words: drive dr way court ct place pl close square circle gardens grove row walk trail mews
street_starts: >-
  rue avenue av boulevard bd chemin impasse allée quai calle avenida avda paseo carrer carrera plaza
  via viale piazza corso vicolo rua travessa praça ul ulica aleja strada
street_endings: >-
  straße strasse str weg gasse allee platz damm ufer straat laan gracht plein kade singel gatan vägen
  gata veien vej gade katu tie utca
address_cues: >-
  address addresses lives live living lived resides residing resident moved moving deliver
  delivered delivery ship shipped send sent collect pickup adresse anschrift wohnt wohnhaft
  habite domicile dirección vive domicilio indirizzo abita adres woont morada mora bor
