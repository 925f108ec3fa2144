from scripts import rules_page


def test_the_rules_page_is_what_the_rulebook_says():
    assert rules_page.PAGE.read_text("utf-8") == rules_page.page()
