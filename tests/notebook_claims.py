"""What each notebook says about a result, and an expression that is true if it is so.

They are evaluated once the notebook has run. `shown` has the values of its cells, by their types.
"""

CLAIMS = {
    "01": {"`wu.explain()` lists them": "'pivot' in repr(wu.explain())"},
    "02": {
        "if Blue leaves the finish line alone, Red wins": (
            "choice.position.play(wu.Pass(), wu.Move(), wu.Move()).winner == 'red'"
        ),
        "It is nothing at 25°, and has jumped at 30°": (
            "[min(0.05, wu.solve(choice.position.play(wu.Pivot('A', d)), slips=0.1)"
            ".chances['blue']) for d in (25, 30)] == [0, 0.05]"
        ),
        "A swing of 30° is just enough": (
            "[choice.position.swung('A', d).to_go('red') for d in (25, 30)] == [7, 8]"
        ),
        "The best swing makes Red need 8 segments": (
            "[n.position.to_go('red') for n in best.line() if type(n.action) is wu.Pivot] == [8]"
        ),
        "Red is still the favourite": "wu.solve(best, slips=0.1).chances['red'] > 0.5",
        "Red stops short": "best.position.winner is None",
    },
    "03": {
        "Two sevens make **nothing**": (
            "first.position.to_go('blue') == study.root.position.to_go('blue')"
        ),
        "Yellow has crawled": (
            "sum(r['moved'] for r in study.rounds if r['player'] == 'yellow') == 15"
        ),
    },
    "04": {
        "Any number from 5 that goes **before** Red's will do": (
            "all(dash.judge(dash.start.play(wu.Round(blue=n, red=7))) for n in (5, 6))"
        ),
        "tells you of a task that cannot be done": "'does not meet the goal' in printed",
    },
    "05": {
        "a game takes four or five rounds": (
            "4 <= median(wu.play_game(['equilibrium'] * 4, seed, game.root).rounds[-1]['round']"
            " for seed in range(41)) <= 5"
        ),
        "Yellow is nearly there": (
            "start.play(wu.Round(blue=4, red=4, yellow=7)).to_go('yellow') == 1"
        ),
        "Any number is enough for Blue": (
            "start.play(wu.Round(blue=5, red=4, yellow=7)).winner == 'blue'"
            " and start.to_go('blue') == 4"
        ),
        "Red spoils it again": "start.play(wu.Round(blue=5, red=5, yellow=7)).to_go('blue') == 4",
        "Blue is the favourite with a mix": "solution.chances['blue'] > 0.5",
        "announcing any one bid costs it over 15 points": (
            "all(solution.exploitability('blue', face) > 0.15 for face in start.legal_bids('blue'))"
        ),
        "Red could not clash with your 7": (
            "7 not in secret.start.legal_bids('red')"
            " and wu.Lesson('', [secret]).check().startswith('No faults')"
        ),
        "What could its X still have done?": (
            "wu.solve(secret.start).payoffs({'blue': 7, 'red': 'X'})['blue'] < 0.9"
        ),
    },
    "06": {
        "Your 7 is worthless, and 6 or X is best": (
            "[worth.segments for worth in shown['BidWorth'][0].values()] == [4, 5, 6, 0, 6]"
        ),
        "Did you get near 4.5?": "round(wu.equilibrium(2).value, 1) == 4.5",
        "The tall bars are level": (
            "all(abs(wu.bid_worth([counts])[f].segments - 4.52) < 0.02 for f in (5, 6, 7, 'X'))"
        ),
        "The 4 is lower still, so it is never bid": (
            "wu.bid_worth([counts])[4].segments < 4.1 and wu.equilibrium(2).mix[4] < 1e-6"
        ),
        "even the 4 earns its place": "wu.equilibrium(4).mix[4] > 0.02",
        "so they can be beaten": (
            "(hands := shown['ClassBids'][0]).worth[hands.best].segments > wu.equilibrium(4).value"
        ),
        "a 7 leaves less than one chance in ten": "shown['Advice'][0][7].chance < 0.1",
        "The best bid is X": "shown['Advice'][0].best == 'X'",
    },
    "07": {
        "Bold wins about its even share": "first['bold'].low < 0.25 < first['bold'].high",
        "never clashes with it": (
            "not any(r['clashed'] for g in result.games for r in g.study.rounds)"
        ),
        "the guesser loses every game": "result['bold'].chance == 1",
        "take turns to crawl 7 and 6, and Bold has the 7 in the last round": (
            "[(r['taken'] or r['bid']) for r in result.study(0).rounds"
            " if r['player'] == result.study(0).winner] == [7, 6, 7, 6, 7]"
        ),
        "more games would only repeat these": (
            "len({str(g.study.rounds) for g in result.games}) == 2"
        ),
        "the same bids win every game": "rematch['pusher'].chance == 1",
        "reads a folder of notebooks": "wu.load_bots(copied)[stem].bid.__name__ == 'shy'",
    },
    "08": {
        "There are six courses": "len(wu.COURSES) == 6",
        "let this cell steer": "run.position.winner is not None",
    },
    "09": {
        "Blue's 4 and 7 can lose, and its 5, 6 and X cannot": (
            "[round(dash.exploitability('blue', face)) for face in (4, 5, 6, 7, 'X')]"
            " == [1, 0, 0, 1, 0]"
        ),
        "so Blue wins": "dash.chances['blue'] > 0.999",
        "a cell is just the answer to that race": (
            "'100%, and the next race 100%' in printed and '50%, and the next race 50%' in printed"
        ),
        "Every level race is a standoff": "{verdict(n, n) for n in needs} == {'·'}",
        "wins at 13 against 14, and does not at 12 against 13": (
            "verdict(13, 14) + verdict(12, 13) == 'B·'"
        ),
        "take the 4, move first, and swing the line out of Blue's reach": (
            "(taken := real.position.play(wu.Bids(blue=5, red='X'), wu.Take(4))).mover == 'red'"
            " and wu.play_game(['expert'] * 2, 1, taken).rounds[0]['round'] == 2"
        ),
        "No bid of Blue's wins against that": (
            "max(c.win for c in wu.advice(race(5, 6), 'blue', given={'red': 'X'}, slips=0)"
            ".values()) < 0.05"
        ),
        "the sure win has become a standoff": "real.standoff > 0.95",
        "Blue is still ahead": (
            "(each := wu.solve(real.position, slips=0.1).chances)['blue'] > each['red'] + 0.05"
        ),
        "Both of these bots made mistakes, the winner too": (
            "game.winner and {each.player for each in review.mistakes} == {'blue', 'red'}"
        ),
    },
    "11": {
        "You are Blue, against three bots": "len({*shown['Board'][0].bots} - {'blue'}) == 3",
        "Each of these can be solved": "shown['Lesson'][1].check().startswith('No faults')",
    },
    "10": {
        "deals the class into tables of four": "len(room.tables) == 2",
        "a 4 cannot win this round": "not dash.play(wu.Round(blue=4, red=5, yellow=5)).winner",
        "A 5 would": "dash.play(wu.Round(blue=5, red=6, yellow=7)).winner == 'blue'",
        "the solved mix is not all fives": "0.1 < wu.solve(dash, slips=0.1).mixes['blue'][5] < 0.9",
        "run `room.close()`": "room.close() is None and 'closed' in repr(room)",
    },
}
