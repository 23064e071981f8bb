# What generated_columns.py makes columns from. Choices are separated by `|`.

# Words that the templates draw on.
words:
  trade: >-
    Construction | Plumbing | Electric | Roofing | Consulting | Holdings | Properties | Realty |
    Motors | Auto Repair | Market | Grocery | Bakery | Cafe | Coffee | Pizza | Grill | Restaurant |
    Bar | Salon | Dental | Medical | Pharmacy | Insurance | Capital | Bank | Logistics | Trucking |
    Airlines | Airways | Air | Systems | Technologies | Software | Solutions | Services |
    Industries | Manufacturing | Supply | Foods | Farms | Energy | Media | Press | Records |
    Studios | Design | Engineering | Partners | Associates | Enterprises | Group | Homes |
    Landscaping | Cleaning | Communications | Electronics | Labs | Books | Publishing |
    Entertainment | Contracting | Health
  legal: >-
    Inc | Inc. | LLC | L.L.C. | Ltd | Ltd. | Limited | Corp | Corp. | Corporation | Co | Co. |
    Company | LLP | LP | PLC | Pty Ltd | GmbH | AG | S.A. | SARL | B.V. | International
  body: >-
    Foundation | Association | Society | Institute | Council | Trust | Alliance | Authority |
    Commission | Coalition | Federation | Hospital | Medical Center | Clinic | Credit Union |
    Chamber of Commerce | Agency
  school: >-
    High School | Elementary | Elementary School | Middle School | Primary School | Academy |
    College | Community College | University | State University | School District | Charter School
  venue: >-
    Park | Library | Museum | Stadium | Arena | Theatre | Community Center | Recreation Centre |
    Station | Airport | Plaza | Hall | Beach | Trail | Playground | Pool | Cemetery | Bridge |
    Hotel | Inn | Mall | Creek | Lake | Gardens
  mascot: >-
    Tigers | Eagles | Bears | Lions | Wolves | Hawks | Panthers | Bulldogs | Warriors | Knights |
    Giants | Rangers | Raiders | Sharks | Kings | Jets | Rockets | Pirates | Storm | Thunder |
    Wildcats | Cardinals | Broncos
  club: >-
    FC | United | City | Town | Rovers | Athletic | SC | CF | AC | Racing | Cycling | Rugby Club |
    Swim Club
  way: >-
    St | St | Street | Street | Ave | Ave | Avenue | Rd | Rd | Road | Dr | Drive | Blvd |
    Boulevard | Ln | Lane | Way | Ct | Court | Pl | Place | Pkwy | Hwy | Cir | Ter | Trl | St. |
    Ave. | Rd. | Crescent
  compass: >-
    N | S | E | W | NE | NW | SE | SW | N. | W. | North | South | East | West
  flat: >-
    Suite | Ste | Ste. | Apt | Apt. | Unit | # | Floor | Room | Bldg | Flat
  level: >-
    Senior | Sr | Junior | Assistant | Associate | Chief | Deputy | Lead | Principal | Acting |
    Asst | Staff
  field: >-
    Police | Fire | Sales | Marketing | Finance | Accounting | Project | Program | Operations | IT |
    Library | Maintenance | Administrative | Customer Service | Human Resources | Software | Data |
    Office | Legal | Water | Public Works | Transportation | Health | Planning | Recreation |
    Education | Housing | Environmental | Security
  post: >-
    Officer | Manager | Analyst | Engineer | Director | Clerk | Specialist | Technician |
    Supervisor | Aide | Coordinator | Assistant | Worker | Operator | Inspector | Sergeant |
    Captain | Firefighter | Nurse | Teacher | Attorney | Accountant | Secretary | Mechanic |
    Custodian | Driver | Lifeguard | Representative | President | CEO
  goods: >-
    Shirt | Jacket | Shoes | Bag | Watch | Lamp | Chair | Table | Cable | Charger | Laptop |
    Monitor | Camera | Headphones | Bottle | Mug | Kit | Set | Pack | Cream | Filter | Battery |
    Adapter | Case | Speaker | Drill | Bike | Tea
  quality: >-
    Pro | Max | Mini | Classic | Deluxe | Premium | Wireless | Organic | Portable | Men's |
    Women's | Ultra | Black | Blue | Steel | Leather | Cotton | Large | 500ml | 16GB | 12 oz |
    2-Pack
  joint: >-
    of | of the | in | in the | to | for | and | with | on | a | is | the | from | at | by | that
  opening: >-
    I | My | You | We | Don't | A | No | One | Love | Last | All | How to | Live at | Best of |
    Little
  roman: >-
    I | II | III | IV | 1 | 2 | 3
  honorific: >-
    Mr | Mrs | Ms | Dr | Mr. | Mrs. | Ms. | Dr.
  unit: >-
    cm | m | km | ft | mi | mph | kcal | ml | W | V | °C | sq ft | ha
  missing: >-
    N/A | Unknown | None | - | Other | TBD | n/a | NA | Various | Not Available | Total
  mass: >-
    kg | lbs | lb | g | oz | t
  bytes: >-
    KB | MB | GB | kB | Kb | bytes
  span: >-
    min | mins | hours | h | days | weeks | months | years | sec
  taxon: >-
    us | a | is | um | ensis | ata | idae | aceae
  subject: >-
    Mathematics | Biology | Chemistry | Physics | History | Economics | Psychology |
    Computer Science | English Literature | Philosophy | Sociology | Political Science | Nursing |
    Law | Mechanical Engineering | Statistics | Geography | Music | Art | Accounting |
    Business Administration | Anthropology | Linguistics | Medicine | Geology
  mood: >-
    Blue | Black | Golden | Wild | Sweet | Dark | Lost | Electric | Broken | Little | Silent |
    Burning | Crazy | Lonely | Midnight | Secret | Young | Dead | Beautiful | Strange | Cold | Neon
    | Holy | Endless | Velvet | Bad | Red | Invisible | Perfect | Savage
  thing: >-
    Love | Heart | Night | Dream | Fire | Rain | Moon | Sun | Star | Road | River | Soul | Ghost |
    Angel | Summer | Light | Shadow | Girl | Boy | World | Time | Sky | Ocean | Machine | King |
    Rose | Storm | Paradise | Blood | Song | Wolf | Mirror | Garden | Thunder | Echo | Kiss
  lyric: >-
    I Want You | Let It Go | Hold On | Don't Stop | All I Need | Here We Are | Take Me Home |
    Never Again | You and Me | What's Going On | Come Together | Born to Run | Nothing Left |
    It's Alright | Forever | Stay | Wish You Were Here | One More Time | Out of Time | This Is It |
    Goodbye | Feel Good | No Way Back | Alive
  locale: >-
    en_US | en_GB | en_CA | en_AU | en_IN | es_ES | es_MX | fr_FR | de_DE | it_IT | pt_BR | nl_NL |
    pl_PL | cs_CZ | tr_TR | sv_SE | fi_FI | hu_HU | ro_RO | id_ID
  date_format: >-
    %Y-%m-%d | %m/%d/%Y | %d.%m.%Y | %Y%m%d | %d/%m/%y | %d-%b-%y | %Y-%m |
    %Y%m | %s
  ending: >-
    tion | ment | ing | ed | al | ity | ive | ic | ance | ence | ure | ory | ies | ts | ous | able

# Each kind's templates; a column keeps to a few. `#` is a digit and `?` a capital letter.
# A kind that starts with `~` is no semantic type: it shows the model what else columns hold.
templates:
  first_name: >-
    {first} | {first} | {first} | {first} | {first} | {first} | {first} {middle}
  last_name: >-
    {last} | {last} | {last} | {sorted_last}
  middle_name: >-
    ? | ?. | {middle} | {middle}
  full_name: >-
    {first} {last} | {first} {last} | {first} {last} | {first} ? {last} | {first} ?. {last} |
    {last}, {first} | {last}, {first} ? | {last},{first} ? | {first} {first} {last} | ?. {last} |
    {honorific} {first} {last} | {last} {first} | {name} | {name} | ? {last} | {honorific} ? {last}
  username: >-
    {handle} | {handle} | {login}
  job_title: >-
    {job} | {job} | {occupation} | {field} {post} | {level} {field} {post} | {post} |
    {field} {post} {roman} | {level} {post} | {post}, {field} | {clipped_field} {clipped_post} |
    {level} {clipped_post} {roman} | Director of {field} | {post} - {field} {post} | VP, {field}
  street_address: >-
    {house} {street} | {house} {street} | {house} {compass} {street} | {address} |
    {house} {street} {compass} | {house} {street} {flat} {small} | PO Box {house} | {address} |
    {small}00 Block of {street} | {small}00 Block {compass} {street} |
    {house} {small} {way} {compass} | {house} - {small} {way} {compass} | {house} - {street} |
    {last} {venue}, {house} {street}
  full_address: >-
    {house} {street}, {city}, {code} ##### | {house} {street} {city} {code} ##### |
    {house} {street}, {city} | {postal_address} | {house} {street} {city}, {code} #####
  address_line_2: >-
    {flat} {small} | {flat} {small} | {flat} ? | {flat} #0# | {flat} {small}?
  street_name: >-
    {street} | {compass} {street} | {street} & {street} | {street} / {street} | {road} |
    {compass} {small}th {way} | {street}
  city: >-
    {city} | {city} | {city} | {city} | {city} | {world_city} | {world_city}
  ~town_and_state: >-
    {city}, {code} | {city}, {state} | {world_city}, {country} | {city} ({code})
  county: >-
    {county} | {county} | {county} County
  state: >-
    {state} | {state} | {code} | {code} | {code} | {subdivision}
  country: >-
    {country} | {country} | {country} | {country_code} | {foreign_country}
  postal_code: >-
    {zip} | {zip} | {zip} | {zip} | {zip}-#### | {postcode} | {postcode} | {zip} | {zip} | {zip} |
    {short_zip}
  latitude: >-
    {latitude}
  longitude: >-
    {longitude}
  phone_number: >-
    {phone} | {area}####### | {area}####### | 1{area}####### | ({area}) ###-#### | {area}-###-#### |
    +{small}######### | 0######### | {phone}
  organization_name: >-
    {company} | {listed} | {listed} | {last} {trade} | {last} {trade} {legal} | {bank} |
    {Word} {trade}, {legal} | {Word} {Word} {legal} | {city} {trade} | {city} {body} |
    ??? {trade} {legal} | {last} & {last} {legal} | {first}'s {trade} | {Word} {Word} {body} |
    City of {city} | {Word} {trade}
  school_name: >-
    {city} {school} | {last} {school} | University of {state} | {university}
  sports_team: >-
    {city} {mascot} | {world_city} {club} | {club} {world_city} | {mascot} | Team {Word}
  place_name: >-
    {last} {venue} | {city} {venue} | {Word} {Word} {venue} | {first} {last} {venue}
  product_name: >-
    {quality} {goods} | {brand} {quality} {goods} | {brand} {Word} ?### {goods} |
    {Word} {quality} {quality} {goods} - {quality} | {brand} ??-#### {quality}
  title: >-
    The {Word} of {Word} | The {Word} {Word} | {Word}: {Word} {joint} {Word} |
    {Word} {joint} {Word} | {opening} {Word} {joint} {Word} | {opening} {Word}
  description: >-
    {sentence} | {sentence} {sentence}
  year: >-
    {year}
  ~words: >-
    {Word} | {Word} | {Word} {Word} | {Word}/{Word} | {word}_{word} | {Word} {word} {word} |
    {Word} - {Word} | {Word} and {Word} | {Word} {small} | {word}{Word} | {Word} |
    {Word} {Word} {Word}
  department: >-
    {field} | {field} Department | Department of {field} | {field} Services | Office of {field} |
    {field} and {field} {trade} | {Word} {trade} | {field} {Word}
  district: >-
    {compass} {last} | {last} Heights | {Word}wood | District {small} | Ward {small} | {Word} Hills
  ~food: >-
    {dish} | {fruit}
  ~letters: >-
    ? | ?? | ??? | ???? | ?? | ???
  ~code: >-
    {mask}
  ~number: >-
    {number}
  ~small_number: >-
    {small} | {small} | # | {adult}.#
  ~identifier: >-
    {serial}
  money: >-
    ${number} | {number} € | ${small}.##
  ~measure: >-
    {number} {unit} | {small}{unit}
  ~range: >-
    {small}-{small} | {adult} - {adult} | {adult} to {adult} years | {small}+
  ~date: >-
    {date}
  ~clock: >-
    #:[0-5]# | 1#:[0-5]#:[0-5]# | #:[0-5]0 PM
  ~email: >-
    {email}
  ~url: >-
    {url} | www.{word}{word}.com | {word}.org | /{word}/{word}.html
  ~point: >-
    ({latitude}, {longitude}) | POINT ({longitude} {latitude})
  ~hex: >-
    {uuid} | {digest}
  ~flag: >-
    {flag}
  percentage: >-
    {number}% | {small}.#%
  weight: >-
    {number} {mass} | {small}{mass}
  file_size: >-
    {number} {bytes} | {small}.# {bytes}
  duration: >-
    {small} {span} | {small}{span}
  ~foreign: >-
    {foreign} | {foreign} | {foreign} {foreign}
  ~program: >-
    {word}.{word}.{Word} | {word} --{word} <{word}> | {word}_{word}() | {word}-{word} |
    /{word}/{word}
