# Words are in the singular and spelled out. `_` stands for a space, and `a=b` reads a as b.

# In a table's name

filler: >-
  all backup bak clean cleaned copy csv data dataset db dim export fact fct final import latest list
  master old raw sheet src staging stg table tables tbl temp tmp untitled vw xlsx
prepositions: at by for from in of on per to with
# As the last word these say nothing: `inspection_results` lists inspections.
generic_heads: >-
  archive code detail directory header info information profile record register registry result view
# After the name of a thing these make it something else: `product_models` are not products.
parts: >-
  address alias assignment association attachment attribute audit balance by category change class
  comment cost count description email event feature group history image inventory item kind level
  line link log map mapping meta metadata metric model name note option per phone photo picture
  preference price property rating relation relationship review role routing segment setting stat
  statistic status stock subcategory summary tag template total translation type version xref
# These do so before it too, in a smaller table: `daily_orders` are not orders.
summaries: agg aggregate daily hourly monthly quarterly summary total weekly yearly

# As a type's name

# These are filed under what they concern, and are not such things: a price is no product.
about_others: >-
  bill_of_materials cart_item email_address invoice_line order_line price promotion

# In a header

key_endings: id key fk code no number uuid
name_endings: name title
bookkeeping: created updated update modified added rowguid
# These mark a likely subject column.
subject_endings: name title label nom nombre titel headline surname
# A subject column under one of these holds the row's name.
name_headers: name title label full_name
synonyms: >-
  birthday=birth_date born=birth_date date_of_birth=birth_date
  e_mail=email email_address=email mail=email phone_number=phone web_site=website www=website
  family_name=last_name surname=last_name last=last_name
  forename=first_name given_name=first_name first=first_name sex=gender
  post_code=postal_code postcode=postal_code zip=postal_code zip_code=postal_code
  town=city city_name=city state_name=state country_name=country county_name=county
  capital_city=capital
# Two headers mean the same only if they have the same words, once these are read as each other...
same_words: >-
  creation=created inserted=created modified=updated born=birth extended=total ext=total
  pay=salary wage=salary altitude=elevation begin=start finish=end expiration=expiry expire=expiry
# ...and these are left out. Any other makes another thing: a `sub_total` is no `total`.
empty_words: >-
  a an at by for in is of on per the current main official primary contact work
  date datetime time timestamp
# The same, in the header of a figure: `total_due` is a `total`, though a `due_date` is no `date`.
empty_in_figures: due payable grand annual sq square
# These are left out too, but figures in two different units are never added up.
units: >-
  amount=amount value=amount count=count rating=rating year=year
  usd=usd dollar=usd eur=eur euro=eur gbp=gbp m=m meter=m metre=m km=km kilometer=km kilometre=km
  mi=mi mile=mi ft=ft foot=ft cm=cm mm=mm kg=kg lb=lb minute=minute second=second cent=cent

# In a header, or as a semantic type

# These make a poor subject column.
details: >-
  address code comment date description full_address id note remark status street street_address
  street_name
# A subject column of these is not the row's whole name.
not_the_name: >-
  address comment description email first_name full_address last_name middle_name review status
  street street_address username

# As a semantic type

never_subjects: >-
  api_key birth_date coordinates date duration email geometry hash json opening_hours password
  password_hash phone_number timestamp url uuid
# Two dates or two counts may be of anything, but a thing seldom has two of these.
single_valued: >-
  birth_date blood_type city country email first_name gender last_name latitude longitude
  phone_number postal_code state street_address

# As a language model's answer

not_types: thing table data entity row none null unknown type other
