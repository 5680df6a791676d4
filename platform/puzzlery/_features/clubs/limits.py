"""How large a club may grow, and how much work its boards may ask for."""

MAX_MEMBERS = 100
MAX_CLUBS_A_PLAYER = 20
MAX_BOARDS = 10
MAX_EXPRESSION_CHARACTERS = 400
# Of texts and lists, as JSON, in one member's result. Each counts as often as its game is named.
MAX_READ_BYTES = 500
# Of work on one member's result, in an expression that calls a list function.
MAX_STEPS = 1_000
