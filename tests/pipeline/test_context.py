import json


def answers(semcat, *arguments, input=None):
    printed = semcat("context", *arguments, "--format", "json", input=input).stdout
    return [json.loads(line) for line in printed.splitlines()]


def names(answer):
    return [table["table_name"] for table in answer["tables"]]


def test_an_answer_has_the_tables_their_columns_and_the_joins_between_them(examples):
    (found,) = answers(examples, "Which customers bought the most expensive products?", "--top", 4)
    assert set(names(found)) == {"customers", "orders", "order_lines", "products"}
    assert {(join["from_table"], join["to_table"]) for join in found["joins"]} == {
        ("orders", "customers"),
        ("order_lines", "orders"),
        ("order_lines", "products"),
    }
    customers = found["tables"][names(found).index("customers")]
    columns = {column["column_name"]: column for column in customers["columns"]}
    assert columns["E-mail"]["data_category"] == "user.contact.email"
    assert [name for name, column in columns.items() if column["primary_key"]] == ["cust_id"]


def test_each_line_of_standard_input_gets_one_answer(examples):
    lines = b"\xef\xbb\xbfphysicians\r\n\r\nof the \xff\0\nguests"
    found = answers(examples, "-", "--top", 1, input=lines)
    assert list(map(names, found)) == [["doctors"], [], [], ["guests"]]
    assert examples("context", "-", input=lines).stdout.count("\n\n") == 4


def test_bad_input_is_refused(semcat, examples):
    assert "no tables yet" in semcat("context", "orders", exit_code=1).stderr
    assert "source list" in examples("context", "orders", "--source", "no", exit_code=1).stderr
    assert "2,000 characters" in examples("context", "order " * 400, exit_code=1).stderr


def test_answers_follow_scans_and_decisions_and_keep_to_a_source(semcat, live, folder):
    live.execute("CREATE TABLE a (id int); CREATE TABLE quokkas (c1 text)")
    semcat("scan", live.url, "--name", "live")
    assert names(answers(semcat, "wombat", "--top", 1)[0]) != ["a"]
    live.execute("COMMENT ON TABLE a IS 'Wombat sightings'")
    semcat("scan")
    assert names(answers(semcat, "wombat", "--top", 1)[0]) == ["a"]
    semcat("review", "set", "quokkas.c1", "numbat")
    assert names(answers(semcat, "numbat", "--top", 1)[0]) == ["quokkas"]
    semcat("scan", folder({"wombats.csv": "id,name\n1,x\n2,y\n"}))
    assert "wombats" in names(answers(semcat, "wombat")[0])
    assert "wombats" not in names(answers(semcat, "wombat", "--source", "live")[0])


def test_a_wide_table_keeps_its_key_and_the_columns_asked_for(semcat, live):
    filler = ", ".join(f"c{n} int" for n in range(70))
    live.execute(f"CREATE TABLE survey ({filler}, rainfall int, id int PRIMARY KEY)")
    semcat("scan", live.url)
    (table,) = answers(semcat, "rainfall")[0]["tables"]
    assert [column["column_name"] for column in table["columns"][-2:]] == ["rainfall", "id"]
    assert (len(table["columns"]), table["columns_left_out"]) == (60, 12)
