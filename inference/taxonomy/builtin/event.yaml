Event:
  description: Something that happens at a time and place.
  iri: https://schema.org/Event
  aliases: happening, calendar, calendar event, occasion, veranstaltung, événement, evento
  kinds: launch, mission, season
  attributes: event name, start date, end date, location, venue, organizer, description, tickets
  examples: Annual Spring Gala; Farmers Market; Yoga in the Park; Open House; Family Story Time; Beginner's
    Workshop; Networking Breakfast; Christmas Fair 2020; Live Webinar; Summer Festival; Jazz Night
    Live in Concert; Annual Conference; Community Volunteer Day; Trivia Night; Members Meeting and
    Lunch; Guided Walking Tour; Kids Summer Camp Week 2; Beer Tasting Evening; Sunday Worship Service;
    Leadership Summit 2019; First Aid Training Course; Art Exhibition Opening Reception; Charity 5K
    Fun Run; Guest Lecture Series
  values: EventScheduled OfflineEventAttendanceMode join us tickets register 2020-06-12T19:00 2020-06-12T21:00
    hall center event free admission attend

Performance:
  parents: Event
  description: A concert, show or screening.
  iri: https://schema.org/MusicEvent
  aliases: gig, showtime
  kinds: concert, screening, festival
  attributes: performer, venue, date, ticket price, tour

Meeting:
  parents: Event
  description: A meeting or conference.
  iri: https://schema.org/BusinessEvent
  kinds: conference, webinar, seminar, workshop, speech, hearing
  attributes: subject, start time, end time, attendees, agenda, room, meeting title, meeting date,
    meeting location, committee, board, minutes

Match:
  parents: Event
  description: A game, race or tournament.
  iri: https://schema.org/SportsEvent
  aliases: fixture, game, game result, bout
  kinds: race, tournament
  attributes: date, home team, away team, score, winner, season, round, venue, attendance, opponent,
    home goals, away goals, half time, referee, league, loser, team 1, team 2
  examples: Arsenal vs Chelsea; Lakers at Celtics; Monaco Grand Prix; Super Bowl XLV; World Cup Final;
    Boston Marathon

Election:
  parents: Event
  description: A vote and its result.
  aliases: election result, ballot, primary
  kinds: referendum, vote, race, turnout
  attributes: election year, candidate, party, votes, vote share, district, turnout, winner,
    precinct, office, contest, ballots cast, registered voters, margin, constituency, seat
  examples: 2016 presidential election; General election 2010; Senate runoff

Appointment:
  parents: Event
  description: A time set aside to see someone.
  aliases: consultation
  kinds: interview
  attributes: appointment date, start time, patient id, doctor id, status, reason

Medical Visit:
  parents: Event
  description: A patient's stay or visit.
  aliases: encounter, hospitalization, visit, visit occurrence, transfer
  kinds: admission, discharge, stay, icu stay
  attributes: patient id, admit date, discharge date, diagnosis, ward, length of stay, admission
    type, discharge disposition, attending physician, readmitted, total charges, triage, payer

Prescription:
  parents: Event
  description: An order or a dose of medicine for a patient.
  aliases: medication order, drug exposure
  kinds: immunization, vaccination, care plan
  attributes: patient id, drug, dose, frequency, prescriber, refills

Trip:
  parents: Event
  description: A journey from one place to another.
  iri: https://schema.org/Trip
  aliases: ride, journey, taxi trip, voyage
  kinds: tour
  attributes: pickup time, dropoff time, start station, end station, distance, fare, duration, trip
    id, passenger count, tip, bike id, rider type, started at, ended at, driver id

Flight:
  parents: Event
  description: One journey of an aircraft.
  iri: https://schema.org/Flight
  aliases: departure
  attributes: flight number, airline, origin, destination, departure time, arrival time, delay, tail
    number, carrier, scheduled departure, air time, distance, cancelled, gate

Shift:
  parents: Event
  description: A period of work or attendance.
  aliases: rota
  kinds: schedule, timesheet, time entry, attendance, timetable, leave, absence, stop time
  attributes: employee id, date, clock in, clock out, hours worked

Inspection:
  parents: Event
  description: A check against rules.
  aliases: quality check
  kinds: audit, violation
  attributes: inspection date, inspector, result, score, violation code, establishment, inspection
    type, inspection id, violation description, grade, risk, reinspection, findings, compliance
  values: pass fail critical

Maintenance:
  parents: Event
  description: A repair or service.
  aliases: service record
  kinds: repair, work order
  attributes: asset id, service date, technician, cost, downtime, work order number, priority,
    completed date, labor hours, crew, parts used, defect

Incident:
  parents: Event
  description: An accident, outage or other mishap.
  aliases: collision
  kinds: accident, crash, outage, injury, fatality
  attributes: incident date, location, severity, injuries, fatalities, cause, incident number,
    incident type, crash date, collision type, persons injured, road condition, vehicles involved,
    alarm time, dispatch, responding unit, call type, damage

Crime:
  parents: Event
  description: An offence or arrest.
  aliases: offense, police report
  kinds: arrest, shooting
  attributes: offense type, date, block, district, arrest, weapon, victim, case number, occurred
    date, report date, offense code, charge, arrest date, beat, precinct, suspect, officer, premise,
    clearance, citation, fine
  examples: Burglary; Theft from vehicle; Aggravated assault; Robbery

Legal Case:
  parents: Event
  description: A lawsuit or trial.
  aliases: lawsuit, court case, litigation, docket
  attributes: case name, docket number, court, judge, plaintiff, filed, outcome, defendant, case
    type, disposition, verdict, hearing date, attorney, appeal
  examples: Brown v. Board of Education; Roe v. Wade; United States v. Nixon

Disaster:
  parents: Event
  description: An earthquake, storm or fire.
  kinds: earthquake, hurricane, storm, wildfire, flood, tornado
  attributes: date, magnitude, depth, location, deaths, damage, wind speed
  examples: Hurricane Katrina; Tohoku earthquake; Typhoon Haiyan

Conflict:
  parents: Event
  description: A war or battle.
  kinds: war, battle
  attributes: conflict, start year, end year, belligerents, casualties, outcome
  examples: World War II; Battle of Hastings; Korean War; Siege of Leningrad

Holiday:
  parents: Event
  description: A public holiday.
  aliases: public holiday, observance
  attributes: holiday, date, weekday, country
  examples: New Year's Day; Good Friday; Labor Day; Christmas Day; Independence Day

Award:
  parents: Event
  description: A prize and who won it.
  aliases: prize
  kinds: nomination, medal, badge
  attributes: award, year, category, winner, nominee
  examples: Best Picture; Nobel Prize in Physics; Most Valuable Player

Campaign:
  parents: Event
  description: A marketing or fundraising effort.
  aliases: marketing campaign
  kinds: ad, advertisement, ad group
  attributes: campaign name, channel, budget, start date, impressions, clicks, conversions, spend

Project:
  parents: Event
  description: A planned piece of work.
  iri: https://schema.org/Project
  aliases: initiative
  kinds: program, sprint, milestone
  attributes: project name, owner, start date, end date, budget, status, project id, project
    description, phase, project manager, completion date, estimated cost, funding source, percent
    complete

Study:
  parents: Event
  description: An experiment or clinical trial.
  iri: https://schema.org/MedicalStudy
  aliases: trial
  kinds: clinical trial, experiment
  attributes: study id, title, phase, sponsor, enrollment, intervention, condition

Diagnosis:
  parents: Event
  description: A condition found in a patient, or a treatment given for it.
  aliases: condition occurrence, problem list, clinical finding
  kinds: allergy, adverse event, procedure occurrence, surgery
  attributes: patient id, icd code, onset date, diagnosed by, severity, resolved, encounter id

Production Run:
  parents: Event
  description: A batch being made or harvested.
  aliases: manufacturing order, production order
  kinds: harvest, work order
  attributes: product id, quantity, start date, end date, machine, scrapped, batch, operator
