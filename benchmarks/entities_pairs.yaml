# Model-labelled pairs of headers from two tables of one type, by the kind of their values.
# `a=b` mean the same, and `a/b` do not. `held_out` was written first, and scored last.
development:
  money: >-
    total_due=total grand_total=total total_amount=total order_total=total TotalAmt=total_amount
    tax_amt=tax freight=freight_amount sub_total=subtotal UnitPrice=unit_price discount=discount_amount
    balance=account_balance salary=annual_salary amount_due=total_due price=price_usd
    list_price/standard_cost sub_total/total subtotal/total_due tax_amount/total_amount freight/tax
    price/cost list_price/sale_price net_amount/gross_amount salary/bonus balance/credit_limit
    amount/refund_amount discount/total min_salary/max_salary salary/min_salary price/old_price
    total/total_tax sales_ytd/sales_last_year amount_paid/amount_due unit_price/unit_cost
  count: >-
    qty=quantity beds=bed_count num_employees=employees stars=star_rating no_of_rooms=rooms
    order_qty=quantity population=total_population
    received_qty/rejected_qty quantity/scrapped_quantity vacation_hours/sick_leave_hours width/height
    rating/rating_count refund_count/refund_amount
    weight/size reorder_point/safety_stock_level beds/icu_beds units_in_stock/units_on_order
  date: >-
    order_date=date created_at=creation_date hire_date=hired_on dob=birth_date
    modified_date=updated_at ship_date=shipped_at start_date=started_on
    order_date/ship_date order_date/due_date start_date/end_date hire_date/birth_date
    due_date/delivery_date created_at/closed_at date/expiry_date sell_start_date/sell_end_date
  key: >-
    customer_id=cust_id customer_id=CustomerKey store_id=store_fk product_id=ProductID
    customer_id/vendor_id store_id/warehouse_id employee_id/manager_id bill_to_address_id/ship_to_address_id
    territory_id/region_id customer_number/supplier_number category_id/subcategory_id
  codes: >-
    status/status_code class/style product_line/class type/category payment_code/shipping_code
    region_code/branch_code
  city: city=town city=city_name city/birth_city billing_city/shipping_city
  email: email=email_address email=contact_email email/manager_email
held_out:
  money: >-
    total=total_value invoice_total=total_amount shipping_fee=shipping_cost vat=vat_amount
    credit_limit=CreditLimitAmt commission=commission_amount list_price=ListPrice fee=fee_amount
    revenue=total_revenue cost=cost_amount
    retail_price/wholesale_price total/line_total deposit/balance revenue/profit fee/late_fee
    budget/actual_cost opening_balance/closing_balance income/net_income tax/tax_refund tip/fare
    premium/deductible total/shipping_total dealer_price/list_price debit/credit rent/deposit
  count: >-
    seats=number_of_seats page_count=pages qty_ordered=ordered_quantity floors=floor_count age=age_years
    adults/children bedrooms/bathrooms wins/losses capacity/attendance seats/seats_sold
    likes/shares min_qty/max_qty
  date: >-
    paid_at=paid_date signup_date=signed_up_at end_date=ends_on last_login=last_login_at
    due_on=due_date
    check_in/check_out issued_on/expires_on paid_date/posted_date admit_date/discharge_date
    date/cancel_date first_seen/last_seen
  key: >-
    supplier_id=SupplierKey dept_id=department_id account_no=account_number
    buyer_id/seller_id from_account/to_account author_id/editor_id branch_no/account_no
    parent_id/owner_id
  codes: tier/segment priority/severity channel/method reason_code/result_code
  city: City=city_nm origin_city/destination_city city/employer_city
  email: e_mail=EmailAddr email/referrer_email
