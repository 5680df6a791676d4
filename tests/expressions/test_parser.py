import pickle

import pytest

import puzzlery_expr as expr
from puzzlery_expr._parser import parse
from puzzlery_expr._tree import children


def refusal(source):
    with pytest.raises(expr.ExpressionError) as caught:
        expr.compile(source)
    return caught.value


def test_every_node_spans_its_own_text():
    source = " (a + 1) * -max(b.c, [2]) "

    def texts(node):
        yield source[node.span.start : node.span.end]
        for child in children(node):
            yield from texts(child)

    assert " ¦ ".join(texts(parse(source))) == (
        "(a + 1) * -max(b.c, [2]) ¦ (a + 1) ¦ a ¦ 1 ¦ -max(b.c, [2]) ¦ max(b.c, [2])"
        " ¦ b.c ¦ b ¦ c ¦ [2] ¦ 2"
    )


@pytest.mark.parametrize(
    ("source", "column", "advice"),
    [
        ("hints = 0", 7, "Write `==`"),
        (" =a + b", 2, "does not start with `=`"),
        ("a ==== b", 3, "too many equals signs"),
        ("a => 1", 3, "Write `>=`"),
        ("a =< 1", 3, "Write `<=`"),
        ("a <> 1", 3, "Write `!=`"),
        ("a ≥ 1", 3, "Write `>=`"),
        ("prior += 1", 7, "cannot change a value"),
        ("prior++", 6, "cannot change a value"),
        ("a and b", 3, "Write `&&`"),
        ("a OR b", 3, "Write `||`"),
        ("not a", 1, "Write `!`"),
        ("not (a > b)", 1, "Write `!`"),
        ("a & b", 3, "Write `&&`"),
        ("a | number", 3, "Write `||`"),
        ("'a' in list", 5, "includes(list, item)"),
        ("1 if a else 2", 3, "condition ? value : otherValue"),
        ("IF(a, 1, 2)", 1, "condition ? value : otherValue"),
        ("a ** 2", 3, "no power operator"),
        ("a // 2", 3, "floor(a / b)"),
        ("a /* why */", 3, "comment"),
        ("a?.b", 2, "Write `.` in place of `?.`"),
        ("a == “b”", 6, "curly quote"),
        ("a – b", 3, "plain `-`"),
        ("a × b", 3, "Write `*`"),
        ("a\u200b + b", 2, "hidden character, U+200B"),
        ("café", 4, "Names use A to Z"),
        ("a > 1,000", 5, "plain digits"),
        ("0x1A", 1, "plain digits"),
        ("a * 1,5", 6, "Decimals use a point"),
        ("1.2.3", 1, "one decimal point"),
        ("a * 50%", 7, "write `0.5`"),
        ("list.0", 5, "`list[0]`"),
        ("a == 'b", 6, "never closed. Add '"),
        ("'\\u12'", 2, "four hex digits"),
        ("`a${b}`", 3, "Join the parts with `+`"),
        ("2 * (a + (b)", 5, "`(` is never closed. Add `)`"),
        ("max(a, [b", 8, "`[` is never closed. Add `]`"),
        ("(a]", 3, "`(` must be closed with `)`"),
        ("a)", 2, "closes nothing"),
        ("1 +", 3, "A value is missing after `+`"),
        ("a * * b", 5, "A value is missing before `*`"),
        ("a == == b", 6, "A value is missing before `==`"),
        ("a && && b", 6, "A value is missing before `&&`"),
        ("deeds.", 6, "A name is missing after `.`"),
        ("a b", 3, "An operator"),
        ("2(a + b)", 2, "To multiply, write `*`"),
        ("a ? b", 3, "This `?` has no `:`"),
        ("(a ? b)", 7, "A `:` is missing"),
        ("a : b", 3, "This `:` has no `?`"),
        ("{'a' 1}", 6, "A `:` is missing"),
        ("{true}", 2, "`true` needs a value"),
        ("1 + rond(a)", 5, "no function `rond`. Did you mean `round(number, places)`?"),
        ("MAX(a, b)", 1, "Did you mean `max(a, b, ...)`?"),
        ("average(a)", 1, "Did you mean `avg("),
        ("len(a)", 1, "`value.length`"),
        ("xyz(a)", 1, "The functions are abs, all,"),
        ("Math.floor(a)", 6, "Did you mean `floor(number)`?"),
        ("a.toUpperCase()", 3, "Did you mean `upper(text)`?"),
        ("abs(a, b)", 1, "`abs` takes 1 value, not 2"),
        ("max()", 1, "`max` takes 1 or more values, not 0"),
        ("round(a, b, c)", 1, "`round` takes 1 or 2 values, not 3"),
        ("clamp(a, 1)", 1, "takes 3 values, not 2. Write `clamp(number, lowest, highest)`"),
    ],
)
def test_a_mistake_is_pointed_at_with_its_likely_fix(source, column, advice):
    error = refusal(source)
    assert advice in error.message
    assert (error.line, error.column) == (1, column)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_lines_are_counted_however_they_end(line_end):
    error = refusal(line_end.join(["a &&", "b &&", "  c = 1"]))
    assert str(error) == "line 3, column 5: A single `=` does not compare. Write `==`."


def test_an_error_survives_being_sent_to_another_process():
    error = pickle.loads(pickle.dumps(refusal("1 +")))
    assert (error.line, error.column, error.message) == (1, 3, "A value is missing after `+`.")
