Agreement:
  description: A lasting arrangement between parties.
  aliases: arrangement
  attributes: party, start date, end date, terms, status

Account:
  parents: Agreement
  description: A customer's standing relationship with a business.
  iri: https://schema.org/BankAccount
  aliases: customer account, konto, compte, cuenta, conta
  kinds: bank account, wallet
  attributes: account number, account type, balance, opened date, owner, iban, status, branch,
    credit limit, closed date, account holder, overdraft
  values: checking savings

Contract:
  parents: Agreement
  description: A signed agreement.
  aliases: sla, vertrag, contrat, contrato
  kinds: lease, warranty
  attributes: contract number, vendor, start date, end date, contract value, signed, contractor,
    award date, award amount, procurement method, solicitation, agency, bid, renewal, scope of work

Subscription:
  parents: Agreement
  description: A recurring purchase.
  kinds: membership
  attributes: customer id, plan, start date, renewal date, cancelled at, monthly fee, churn, billing
    period, trial end, tenure, monthly charges, auto renew, mrr

Insurance Policy:
  parents: Agreement
  description: Cover against a risk.
  aliases: policy, insurance, coverage
  attributes: policy number, holder, premium, deductible, coverage, effective date, insured,
    insurer, sum insured, policy type, renewal date, underwriter

Loan:
  parents: Agreement
  description: Money lent.
  iri: https://schema.org/LoanOrCredit
  aliases: credit, debt
  kinds: mortgage
  attributes: loan amount, interest rate, term, borrower, monthly payment, default, principal,
    installment, loan purpose, credit score, maturity date, collateral, debt to income, lender,
    delinquency

Payment Card:
  parents: Agreement
  description: A card or other means of payment.
  iri: https://schema.org/PaymentCard
  aliases: credit card, card
  kinds: payment method
  attributes: card number, expiry, cardholder, card type, cvv
  values: Visa Mastercard

Permit:
  parents: Agreement
  description: An official permission.
  iri: https://schema.org/Permit
  aliases: licence, building permit
  kinds: license, certificate, certification
  attributes: permit number, permit type, issue date, expiration date, applicant, status,
    application date, work description, valuation, contractor, parcel, license number, license type,
    licensee, issued by, approval date, conditions

Enrollment:
  parents: Agreement
  description: A place on a course or scheme.
  aliases: enrolment, signup
  kinds: registration
  attributes: student id, course id, enrolled on, term, grade, section, semester, completion,
    registration date, withdrawn

Employment:
  parents: Agreement
  description: A person's post with an employer, for a time.
  aliases: job assignment, placement, appointment
  kinds: internship, apprenticeship
  attributes: employee id, position, department, start date, end date, fte, employer

Qualification:
  parents: Agreement
  description: A degree, training or skill that a person has.
  aliases: education, accreditation
  kinds: degree, diploma
  attributes: person id, institution, subject, grade, awarded on, expires on

Consent:
  parents: Agreement
  description: What a person has agreed to.
  aliases: opt in, opt out
  kinds: terms acceptance, waiver, unsubscribe
  attributes: user id, purpose, granted at, withdrawn at, version
