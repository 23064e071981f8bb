# Left out when names are compared.
fillers: of the s has is an and or in for to

numerals: i=1 ii=2 iii=3 iv=4 v=5 vi=6 vii=7 viii=8 ix=9 x=10 xi=11 xii=12 xiii=13
# Words after which a lone `v` or `x` is a numeral.
numbered: category chapter class complex factor grade group level part phase stage tier type

# Semantic types that tell a column's form and not its meaning.
vague_types: category code count flag foreign_key key measure text

# Words that say what kind of value a column or a term has. Each list makes features.
kind_identifier: id identifier key code number no reference ref
kind_name: name title label
kind_time: date time at on when timestamp datetime day
kind_amount: amount total value sum money
kind_count: count quantity many much
kind_share: rate percent percentage ratio share
kind_flag: is has flag whether indicator enabled allow can
kind_class: type kind category class method mode enum
kind_status: status
kind_text: description comment note notes text details message
kind_agent: by who
kind_upkeep: created updated modified changed deleted archived synced uuid guid version external parent

# Words that say whose a value is, or which one of several, and not what it is.
owners: customer client buyer guest member user person contact employee staff worker patient student
  applicant candidate supplier vendor company account lead owner agent billing shipping mailing home
  work primary main default current preferred
