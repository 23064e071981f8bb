# What a flagged column can hold. `key` is its data category in Fideslang (by Ethyca, CC BY 4.0).
# `special` marks those of the GDPR's articles 9 and 10. `types` are the semantic types that imply it.

name: {key: user.name, title: Name, types: person_name signature}
first_name: {key: user.name.first, title: First name, types: first_name}
last_name: {key: user.name.last, title: Last name, types: last_name}
email: {key: user.contact.email, title: Email address, types: email}
phone: {key: user.contact.phone_number, title: Phone number, types: phone_number}
fax: {key: user.contact.fax_number, title: Fax number, types: fax_number}
social: {key: user.social, title: Web page or handle, types: social_handle}
street: {key: user.contact.address.street, title: Street address, types: street_address address_line_2 house_number}
city: {key: user.contact.address.city, title: City, types: city district}
postal_code: {key: user.contact.address.postal_code, title: Postal code, types: postal_code}
state: {key: user.contact.address.state, title: State or county, types: state county}
country: {key: user.contact.address.country, title: Country, types: country}
location: {key: user.location, title: Location, types: latitude longitude coordinates}
birth_date: {key: user.demographic.date_of_birth, title: Date of birth, types: birth_date}
age: {key: user.demographic.age_range, title: Age, types: age}
gender: {key: user.demographic.gender, title: Gender, types: gender}
language: {key: user.demographic.language, title: Language}
marital: {key: user.demographic.marital_status, title: Marital status, types: marital_status}
demographic: {key: user.demographic, title: Other personal details, types: nationality death_date height weight}
education: {key: user.demographic.profile, title: Education, types: education_level}
employer: {key: user.contact.organization, title: Employer}
job_title: {key: user.job_title, title: Job title, types: job_title}
workplace: {key: user.workplace, title: Employment}
financial: {key: user.financial, title: Pay and finances, types: salary balance credit_score crypto_address}
bank: {key: user.financial.bank_account, title: Bank account, types: bank_account}
card: {key: user.financial.credit_card, title: Payment card, types: card_number card_expiry}
national_id: {key: user.government_id.national_identification_number, title: National or tax number, types: national_id tax_id}
passport: {key: user.government_id.passport_number, title: Passport, types: passport_number}
licence: {key: user.government_id.drivers_license_number, title: Driving licence, types: driver_license}
immigration: {key: user.government_id.immigration, title: Immigration status}
vehicle: {key: user.government_id.vehicle_registration, title: Vehicle, types: license_plate vin}
person_id: {key: user.unique_id, title: Personal number}
username: {key: user.account.username, title: User name, types: username}
ip: {key: user.device.ip_address, title: IP address, types: ip_address}
device: {key: user.device.device_id, title: Device, types: device_id mac_address}
cookie: {key: user.device.cookie_id, title: Cookie or visitor id}
activity: {key: user.behavior, title: Activity}
consent: {key: user.privacy_preferences, title: Consents}
photo: {key: user.content.self_image, title: Picture, types: photo image_url}
text: {key: user.content, title: Free text, types: comment biography}

health: {key: user.health_and_medical, title: Health, special: true, types: diagnosis diagnosis_code medication blood_type}
health_id: {key: user.health_and_medical.record_id, title: Patient number, special: true, types: medical_record_number}
insurance_id: {key: user.health_and_medical.insurance_beneficiary_id, title: Health insurance number, special: true, types: health_number}
genetic: {key: user.health_and_medical.genetic, title: Genetic data, special: true}
biometric: {key: user.biometric, title: Biometric data, special: true, types: biometric}
sex_life: {key: user.demographic.sexual_orientation, title: Sex life or orientation, special: true, types: sexual_orientation}
ethnicity: {key: user.demographic.race_ethnicity, title: Racial or ethnic origin, special: true, types: ethnicity}
religion: {key: user.demographic.religious_belief, title: Religion or belief, special: true, types: religion}
politics: {key: user.demographic.political_opinion, title: Political opinion, special: true, types: political_party}
# Fideslang has no key of its own for this.
union: {key: user.workplace, title: Trade union membership, special: true}
offence: {key: user.criminal_history, title: Offences, special: true}

password: {key: user.authorization.password, title: Password, secret: true, types: password pin security_answer}
credential: {key: user.authorization.credentials, title: Token or key, secret: true, types: api_key private_key connection_string card_security_code}

# No model gives these: the last secret outside people's rows, and what a steward or a user's type flagged.
system_credential: {key: system.authentication, title: System or other secret, secret: true}
other: {key: user, title: Other personal data}
