Transaction:
  description: An exchange of money, goods or services.
  aliases: txn, financial transaction, bank transaction, transaktion
  kinds: fee, commission, fine, dividend, auction
  attributes: transaction id, date, amount, currency, account, type, merchant, balance
  values: debit credit

Order:
  parents: Transaction
  description: A customer's request to buy.
  iri: https://schema.org/Order
  aliases: sales order, web order, bestellung, pedido, commande, ordine, auftrag, bestellungen
  attributes: order id, customer id, order date, status, total amount, ship date, shipping address
  values: pending shipped delivered cancelled

Order Line:
  parents: Transaction
  description: One product in an order.
  iri: https://schema.org/OrderItem
  aliases: order item, order detail, line item, lineitem, sales order detail, purchase order detail,
    purchase order line, purchase order item, sales order line, sales order item, order product
  attributes: order id, product id, quantity, unit price, discount, line total

Sale:
  parents: Transaction
  description: Something sold.
  aliases: pos transaction, retail sale, venta, vente, verkauf, venda
  kinds: receipt
  attributes: sale date, product, store, units sold, revenue, salesperson, quantity, unit price,
    discount, profit, customer, region, channel, net sales, receipt number

Purchase Order:
  parents: Transaction
  description: A request to a supplier.
  aliases: procurement, po
  kinds: purchase, requisition
  attributes: po number, supplier id, order date, expected delivery, total, approved by, vendor,
    commodity, requisition, buyer, unit cost

Invoice:
  parents: Transaction
  description: A demand for payment.
  iri: https://schema.org/Invoice
  aliases: billing, rechnung, factura, facture, fattura, fatura, rechnungen
  kinds: credit note
  attributes: invoice number, customer id, invoice date, due date, total, tax, billing address, paid

Invoice Line:
  parents: Transaction
  description: One charge on an invoice.
  aliases: invoice item, invoice detail
  attributes: invoice id, product id, quantity, unit price, amount

Payment:
  parents: Transaction
  description: Money paid.
  aliases: remittance, zahlung, pago, paiement, pagamento, zahlungen
  kinds: charge, payout, settlement
  attributes: payment id, customer id, amount, payment date, payment method, invoice id, status,
    payee, payer, check number, amount paid, card type, fee, settled at
  values: card cash paypal

Refund:
  parents: Transaction
  description: Goods or money given back.
  aliases: rma
  kinds: return, chargeback
  attributes: order id, refund amount, reason, returned at

Transfer:
  parents: Transaction
  description: Money moved between accounts.
  iri: https://schema.org/MoneyTransfer
  aliases: wire
  kinds: deposit, withdrawal
  attributes: from account, to account, amount, date, reference

Ledger Entry:
  parents: Transaction
  description: A line in the books.
  aliases: journal entry, general ledger, gl entry, ledger, posting
  attributes: account, debit, credit, posting date, period, memo, fund, cost center, ledger account,
    journal, accounting date, business unit

Expense:
  parents: Transaction
  description: Money spent.
  aliases: expenditure, spending, cost
  kinds: reimbursement
  attributes: date, category, amount, vendor, submitted by, department, fiscal year, vendor name,
    payee, agency, fund, expenditure, program, payment date, merchant, reimbursement

Payroll:
  parents: Transaction
  description: Pay for a period of work.
  aliases: payslip, wage, compensation, paycheck
  kinds: salary, bonus
  attributes: employee id, job title, pay period, gross pay, net pay, earnings, overtime, employee
    name, department, base pay, overtime pay, other pay, total pay, benefits, total compensation,
    year, pension, bonus, deductions, annual salary

Booking:
  parents: Transaction
  description: A reservation of a room, seat or slot.
  iri: https://schema.org/Reservation
  aliases: reservation, buchung, reserva, prenotazione, ticket
  kinds: boarding pass, itinerary
  attributes: booking id, guest id, check in, check out, room, start time, slots, status,
    reservation number, arrival date, nights, adults, children, lead time, cancelled, deposit

Rental:
  parents: Transaction
  description: Something hired or borrowed.
  aliases: hire, checkout, borrowing, book loan, loan
  attributes: rental date, return date, customer id, inventory id, due date

Shipment:
  parents: Transaction
  description: Goods on their way.
  iri: https://schema.org/ParcelDelivery
  aliases: consignment, shipping, freight, fulfillment
  kinds: delivery
  attributes: tracking number, order id, carrier, shipped date, delivered date, weight, origin,
    destination, freight, consignee, ship mode, container

Stock Movement:
  parents: Transaction
  description: Stock coming in or going out.
  aliases: inventory transaction
  kinds: goods receipt, stock adjustment
  attributes: product id, warehouse id, quantity change, movement type, date

Cart:
  parents: Transaction
  description: What a shopper means to buy.
  aliases: basket, shopping cart
  kinds: cart item, wishlist, basket line, basket item
  attributes: cart id, user id, product id, quantity, added at

Opportunity:
  parents: Transaction
  description: A sale that is hoped for.
  aliases: deal, quotation
  kinds: quote, bid, proposal, tender
  attributes: opportunity name, account id, stage, amount, close date, probability

Claim:
  parents: Transaction
  description: A demand on an insurer.
  aliases: insurance claim
  attributes: claim number, policy id, claim date, amount claimed, amount paid, status, claimant,
    loss date, settlement, provider, denial reason, reserve

Donation:
  parents: Transaction
  description: A gift of money.
  aliases: contribution, gift
  kinds: pledge
  attributes: donor, amount, date, recipient, campaign, contributor, contribution amount, committee,
    candidate, contributor employer, gift date, pledge

Grant:
  parents: Transaction
  description: Money awarded for a purpose.
  iri: https://schema.org/Grant
  aliases: funding
  kinds: subsidy, scholarship, investment
  attributes: recipient, funder, amount awarded, fiscal year, purpose, grantee, award number, grant
    program, principal investigator, project title, funding agency

Trade:
  parents: Transaction
  description: A purchase or sale of securities.
  attributes: symbol, side, quantity, price, trade time
  values: buy sell
