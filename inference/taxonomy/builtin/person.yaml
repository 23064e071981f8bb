Person:
  description: A human being, known by name.
  iri: https://schema.org/Person
  aliases: people, individual, persona, personne, biography, personen, pessoa, persone
  kinds: owner, agent, coach, referee, guardian, parent, resident, lawyer, judge, officer, farmer,
    speaker, beneficiary, dependent, astronaut, victim, voter
  attributes: name, first name, last name, gender, date of birth, birthplace, nationality, email,
    phone, address, occupation
  examples: Maria Callas; John Adams; Li Na; David Hume; Sarah Bernhardt; Ahmed Zewail; Anna Freud;
    Michael Collins; Jennifer Doudna; Carlos Slim; Peter Higgs; Emily Davison
  values: male female born he she his her Mr Mrs Dr PhD director manager professor attorney partner
    American

Customer:
  parents: Person
  description: Someone who buys goods or services.
  aliases: client, buyer, shopper, consumer, cust, purchaser, kunde, cliente, klant, klient, kunden
  kinds: policyholder
  attributes: customer id, first name, last name, email, phone, billing address, company, segment,
    signup date, loyalty tier, lifetime value, customer name, customer since, credit limit,
    marketing consent, total spend

Employee:
  parents: Person
  description: Someone who works for an organization.
  aliases: staff, worker, personnel, emp, staff member, workforce, mitarbeiter, empleado, headcount, employe, funcionario, dipendente, medewerker, personal
  kinds: salesperson, sales rep, crew, manager, technician, contractor
  attributes: employee id, first name, last name, job title, department, hire date, salary, manager,
    reports to, work email, employee name, annual salary, hourly rate, pay grade, division, full
    time, union, years of service, termination date, attrition, performance rating, position
  values: manager engineer analyst sales assistant full-time

User:
  parents: Person
  description: Someone with a login to an application.
  aliases: app user, auth user, user profile, user account, usuario, benutzer, utilisateur, utente,
    gebruiker, account, profile
  kinds: admin
  attributes: user id, username, email, password hash, last login, is active, created at, role, avatar

Member:
  parents: Person
  description: Someone who belongs to a club, library or scheme.
  aliases: club member, patron
  kinds: subscriber, cardholder, borrower
  attributes: member id, surname, first name, join date, membership level, telephone, recommended
    by

Contact:
  parents: Person
  description: Someone to get in touch with, or to sell to.
  iri: https://schema.org/ContactPoint
  aliases: address book, mailing list
  kinds: lead, prospect, recipient, emergency contact, email address, phone number
  attributes: contact name, email, phone, mobile, company, title, lead source, owner, organization,
    role, fax, mailing address, primary contact

Patient:
  parents: Person
  description: Someone who receives medical care.
  iri: https://schema.org/Patient
  aliases: paciente, paziente, patienten, subject
  kinds: inpatient, outpatient, study subject
  attributes: patient id, medical record number, date of birth, sex, blood type, diagnosis,
    insurance, age, bmi, cholesterol, blood pressure, smoker, tumor size, stage, treatment, survival
    time, follow up, comorbidity, glucose, relapse, died

Clinician:
  parents: Person
  description: A doctor or other clinician.
  iri: https://schema.org/Physician
  aliases: doctor, practitioner, healthcare provider, arzt, médecin, medico, provider
  kinds: nurse, surgeon, dentist, physician, therapist, pharmacist, veterinarian, caregiver
  attributes: npi, name, specialty, license number, hospital, credential
  values: MD cardiology pediatrics internal medicine surgery

Student:
  parents: Person
  description: Someone enrolled at a school or on a course.
  aliases: pupil, learner, estudiante, etudiant, aluno, alumno, schüler
  kinds: alumni, graduate, trainee
  attributes: student id, name, grade level, major, gpa, enrollment year, class, school, math score,
    reading score, absences, parent education, graduation

Teacher:
  parents: Person
  description: Someone who teaches.
  aliases: instructor, lecturer, faculty
  kinds: professor, tutor, trainer
  attributes: name, department, subject, academic rank, office, tenure

Applicant:
  parents: Person
  description: Someone who applies for a job or a place.
  aliases: job candidate, job seeker, recruit
  attributes: name, resume, position applied, stage, years of experience

Guest:
  parents: Person
  description: Someone who stays, travels or attends.
  kinds: passenger, attendee, visitor, traveler, participant, registrant
  attributes: name, ticket, seat, cabin, class, fare, passport, age, sex

Donor:
  parents: Person
  description: Someone who gives money or time.
  aliases: supporter, contributor, benefactor
  kinds: volunteer
  attributes: donor name, total given, last gift, email

Driver:
  parents: Person
  description: Someone who drives for a living.
  aliases: chauffeur
  kinds: courier, pilot
  attributes: driver name, license number, vehicle, rating

Offender:
  parents: Person
  description: Someone arrested, tried or imprisoned.
  aliases: prisoner, arrestee
  kinds: inmate, defendant, suspect
  attributes: name, offense, sentence, race, age, release date, inmate number, booking date, charge,
    facility, custody, parole, bail, prior convictions

Athlete:
  parents: Person
  description: Someone who competes in a sport.
  aliases: player, sportsperson, roster, spieler, joueur, jugador, giocatore
  kinds: footballer, golfer, runner, boxer, wrestler, cyclist, batter, pitcher
  attributes: player, team, position, height, weight, games played, goals, points, season, college,
    draft, jersey number, club, nationality, preferred foot, medal, bib, finish time
  examples: Lionel Messi; LeBron James; Babe Ruth; Roger Federer; Tiger Woods; Wayne Gretzky; Tom
    Brady; Derek Jeter; Usain Bolt; Hulk Hogan; Michael Phelps; Sachin Tendulkar; Serena Williams;
    Lewis Hamilton
  values: forward guard pitcher quarterback champion league Yankees Lakers club swim race time cricket
    golf wrestling baseball

Politician:
  parents: Person
  description: Someone who holds or seeks public office.
  aliases: congress, representative
  kinds: senator, legislator, president, governor, mayor, member of parliament, minister, candidate
  attributes: name, party, state, district, office, term start, term end, vice president, chamber,
    candidate, incumbent, constituency, ward, jurisdiction, elected, mayor, councillor, senator
  examples: Abraham Lincoln; Barack Obama; Angela Merkel; Winston Churchill; Ronald Reagan; Nancy
    Pelosi; Thomas Jefferson
  values: Democrat Republican Labour Conservative senate house

Monarch:
  parents: Person
  description: A king, queen or other hereditary ruler.
  aliases: king, queen, ruler, sovereign, könig, roi, rey
  kinds: emperor, pharaoh
  attributes: name, reign, dynasty, house, born, died, successor, spouse
  examples: Henry VIII; Louis XIV; Elizabeth I; Charlemagne; Edward III; Augustus; Ramesses II; Philip
    II
  values: king queen son of reign BC

Religious Figure:
  parents: Person
  description: A saint, pope or member of the clergy.
  aliases: clergy, santo, heilige
  kinds: saint, pope, bishop, priest
  attributes: name, feast day, patronage, canonized, died
  examples: St. Francis of Assisi; Saint Augustine; Pope Gregory I; St. Teresa of Avila; St. Patrick
  values: martyr bishop virgin abbot

Scientist:
  parents: Person
  description: Someone who does research.
  aliases: researcher, scholar
  kinds: inventor, laureate, physicist, mathematician
  attributes: name, field, institution, known for, discovery, prize, born, died
  examples: Albert Einstein; Marie Curie; Isaac Newton; Charles Darwin; Niels Bohr; Carl Friedrich
    Gauss; Alan Turing; Max Planck; Louis Pasteur; Michael Faraday; Leonhard Euler
  values: physics chemistry theory university Nobel physicist chemist mathematician discovered

Author:
  parents: Person
  description: Someone who writes.
  aliases: writer
  kinds: poet, novelist, journalist
  attributes: author, books, nationality, born, biography
  examples: Jane Austen; Mark Twain; Leo Tolstoy; Toni Morrison; Charles Dickens

Actor:
  parents: Person
  description: Someone who performs in films, television or theatre.
  aliases: actress, performer
  kinds: celebrity, film director
  attributes: actor id, first name, last name, known for, films
  examples: Meryl Streep; Tom Hanks; Denzel Washington; Audrey Hepburn; Brad Pitt

Artist:
  parents: Person
  description: A musician, painter or other maker of art.
  aliases: recording artist
  kinds: musician, singer, composer, painter
  attributes: artist id, artist name, genre, style, years active
  examples: Pablo Picasso; Bob Dylan; Johann Sebastian Bach; Claude Monet; Aretha Franklin

Character:
  parents: Person
  description: Someone in a story, comic or game.
  aliases: fictional character, hero
  kinds: superhero, villain
  attributes: name, alias, powers, alignment, first appearance, universe, played by
  examples: Spider-Man; Sherlock Holmes; Darth Vader; Harry Potter; Wonder Woman; Pikachu
