"""The promises, held against the history. Each check returns what it covered and what it found wrong."""

import time
from collections import Counter, defaultdict
from contextlib import suppress

from tests.chaos.history import Move
from tests.chaos.tables import NOTICE_SECONDS
from tests.support.servers import wait_for

PROMPT_SECONDS = 2
FIRST_RATING = 1000
BY_A_PERSON, BY_A_TIMEOUT, BY_A_PLAN = 1, 6, 7
STORED_MOVES = f"""
    SELECT game.uuid::text, move.seat, move.version, move.action, move.cards
    FROM matches_move move JOIN matches_match game ON game.id = move.match_id
    WHERE move.cause = {BY_A_PERSON}
"""
# A row's xmin is the transaction that wrote it. A plan's first move may come with the plan itself.
LATER_PLANNED_MOVES = f"""
    SELECT match_id, seq, is_chained FROM (
        SELECT *, xmin::text = lag(xmin::text) OVER (PARTITION BY match_id ORDER BY seq) AS is_chained
        FROM matches_move
    ) move WHERE cause = {BY_A_PLAN} AND plan = ''
"""
TIMEOUTS_OF_SLOW_TURNS = f"""
    SELECT game.id, move.seq FROM matches_move move JOIN matches_match game ON game.id = move.match_id
    WHERE move.cause = {BY_A_TIMEOUT} AND game.turn_seconds >= 3600
"""
UNSENT_PUSHES = """
    SELECT id, status, error FROM accounts_notice
    WHERE channel = 'fcm' AND (status = 'failed' OR status = 'pending' AND error <> '' AND attempts = 1)
"""


def faults_fall_on_moves(run):
    moves, faults = [call for call in run.history.calls if call.move], run.history.faults
    hits = sum(any(call.began < fell < call.ended for call in moves) for fell in faults)
    return f"{hits:,} of {len(faults):,} before the move was answered", _tried(hits)


def moves_are_stored_as_answered(run):
    stored = Counter(Move(*row, tuple(sorted(cards.split()))) for *row, cards in run.site.ask(STORED_MOVES))
    answers = defaultdict(set)
    for call in run.history.calls:
        if call.move:
            answers[call.move].add(call.status if call.is_settled else None)
    acknowledged = {move for move, statuses in answers.items() if 200 in statuses}
    refused = {move for move, statuses in answers.items() if statuses - {200, None}}
    unanswered = answers.keys() - acknowledged - refused
    turns = Counter(move[:3] for move in stored.elements())
    wrong = [
        *(
            f"Acknowledged, but stored {stored[move]} times: {move}"
            for move in acknowledged
            if stored[move] != 1
        ),
        *(f"Refused, but stored: {move}" for move in refused if stored[move]),
        *(f"Unanswered, and stored {stored[move]} times: {move}" for move in unanswered if stored[move] > 1),
        *(f"Stored, but never sent: {move}" for move in stored.keys() - answers.keys()),
        *(f"One turn has {count} moves: {turn}" for turn, count in turns.items() if count > 1),
    ]
    return (
        f"{len(acknowledged):,} acknowledged, {len(refused):,} refused, "
        f"{len(unanswered):,} unanswered of which {len(unanswered & stored.keys()):,} stored"
    ), wrong + _tried(acknowledged and refused)


def a_planned_chain_is_stored_whole(run):
    moves, turns = run.site.ask(LATER_PLANNED_MOVES), run.history.turns_with_a_plan
    wrong = [
        f"Move {seq} of match {match} was stored by itself." for match, seq, chained in moves if not chained
    ]
    wrong += [f"A plan in {match} neither moved nor said why." for match, why in turns if not why]
    return f"{len(moves):,} chained moves, {len(turns):,} stops", wrong + _tried(moves)


def messages_are_stored_once(run):
    stored, sent = defaultdict(list), run.history.messages
    for text, seq in run.site.ask("SELECT text, seq FROM matches_message"):
        stored[text].append(seq)
    wrong = [
        f"{text} was answered as {numbers}, and is stored as {stored[text]}."
        for text, numbers in sent.items()
        if len(stored[text]) > 1 or (numbers and set(numbers) != set(stored[text]))
    ]
    wrong += [f"Stored, but never sent: {text}" for text in stored.keys() - sent.keys()]
    acknowledged = sum(map(bool, sent.values()))
    return f"{acknowledged:,} acknowledged of {len(sent):,}", wrong + _tried(acknowledged)


def revisions_never_go_back(run):
    wrong, count = [], 0
    for seat, sights in run.history.sights.items():
        count += len(sights)
        for sight in sights:
            earlier = (each.revision for each in sights if each.call.ended < sight.call.began)
            if (highest := max(earlier, default=0)) > sight.revision:
                wrong.append(f"{seat} went from revision {highest} to {sight.revision}.")
        views = Counter(revision for revision, _ in {(each.revision, each.digest) for each in sights})
        wrong += [f"{seat} had {n} views at revision {revision}." for revision, n in views.items() if n > 1]
    return f"{count:,} views", wrong + _tried(count)


def holidays_reach_every_seat(run):
    changes = run.history.holidays
    wrong = [f"Away until {until}, but shown {shown}." for until, shown in changes if set(shown) != {until}]
    seats = sum(len(shown) - 1 for _, shown in changes)
    return f"{len(changes):,} changes, seen at {seats:,} seats", wrong + _tried(seats)


def refused_pushes_are_tried_again(run):
    with suppress(TimeoutError):
        wait_for(lambda: time.sleep(0.5) or not run.site.ask(UNSENT_PUSHES), NOTICE_SECONDS)
    wrong = [f"Notice {key} is {status}: {error}" for key, status, error in run.site.ask(UNSENT_PUSHES)]
    phones = run.site.phones
    return f"{phones.refused:,} refused, {len(phones.received):,} taken", wrong + _tried(phones.refused)


def a_full_disk_is_answered_with_503(run):
    calls = [call for call, _ in run.history.begun_without("disk") if call.status and not call.is_settled]
    return f"{len(calls):,} answers", _not_503(calls) + _tried(calls)


def a_stepped_clock_costs_no_turn(run):
    timeouts = run.site.ask(TIMEOUTS_OF_SLOW_TURNS)
    ((ahead,),) = run.site.ask("SELECT count(*) FROM matches_move WHERE made_at > now() + interval '1 day'")
    wrong = [f"Move {seq} of match {match} is a timeout." for match, seq in timeouts]
    return f"{ahead:,} moves made a day ahead", wrong + _tried(ahead)


def moves_replay_to_each_snapshot(run):
    verified = run.site.run("president", "verify")
    said = (verified.stdout + verified.stderr).splitlines()
    return said[-1], said if verified.returncode else []


def every_match_finishes(run):
    statuses = dict(run.site.ask("SELECT uuid::text, status FROM matches_match"))
    wrong = [f"{match} is {status}." for match, status in statuses.items() if status != "finished"]
    if len(statuses) != len(run.tables) or statuses.keys() != run.history.seated.keys():
        wrong.append(f"{len(run.tables)} matches were asked for, and {len(statuses)} are stored.")
    return f"{len(statuses)} matches", wrong


def ratings_are_applied_once(run):
    wrong, rated_seats = [], 0
    for person in run.people:
        ended = [view for view in _views(run, person) if view["status"] == "finished"]
        changes = [view["you"]["rating_change"] for view in ended if view["rated"] and not _all_left(view)]
        standings = person.get("/me/statistics")["results"]
        shown = (
            sum(standing["matches"] for standing in standings),
            sum(standing["rated_matches"] for standing in standings),
            sum(standing["rating"] - FIRST_RATING for standing in standings if standing["rated_matches"]),
        )
        if shown != (due := (len(ended), len(changes), sum(changes))):
            wrong.append(f"{person.id} has matches, rated matches and gain {shown}, and is due {due}.")
        rated_seats += len(changes)
    return f"{rated_seats} rated seats", wrong + _tried(rated_seats)


def _all_left(view):
    """Everyone forfeited but this player, who is then not rated."""
    return [seat["seat"] for seat in view["seats"] if not seat["forfeited"]] == [view["you"]["seat"]]


def standing_turns_are_announced(run):
    turns = run.history.standing_turns
    wrong = [f"None came in {match}." for match, heard in turns if not heard]
    return f"{len(turns)} turns", wrong + _tried(turns)


def streams_end_as_a_get_shows(run):
    def behind():
        return [view["id"] for stream, view in ends if stream.views.get(view["id"]) != view]

    ends = [(stream, view) for stream in run.streams for view in _views(run, stream.person)]
    with suppress(TimeoutError):
        wait_for(lambda: not behind(), seconds=25)  # Two heartbeats, at each of which a stream catches up.
    views, connections = sum(len(each.views) for each in run.streams), sum(s.connections for s in run.streams)
    wrong = [f"Behind in {match}." for match in behind()]
    return f"{views} views over {connections} connections", wrong + _tried(views)


def moves_are_prompt_without_redis(run):
    calls = [call for call, _ in run.history.begun_without("redis") if call.move and call.status]
    wrong = [f"{call.path} answered {call.status}." for call in calls if not call.is_settled]
    calls = [call for call in calls if not run.history.met_a_starting_web(call)]
    wrong += [f"{call.path} took {call.seconds:.1f} s." for call in calls if call.seconds > PROMPT_SECONDS]
    accepted, slowest = sum(call.status == 200 for call in calls), max((c.seconds for c in calls), default=0)
    # To tell a machine that is too busy from a move that waited for Redis.
    others = {call.seconds for call in run.history.calls if call.move} - {call.seconds for call in calls}
    covered = f"{accepted:,} accepted, the slowest in {slowest:.2f} s ({max(others):.2f} s at other times)"
    return covered, wrong + _tried(accepted)


def the_answer_is_503_without_postgres(run):
    during = run.history.begun_without("postgres")
    calls = [call for call, outage in during if call.status and call.ended < outage.ended]
    return f"{len(calls):,} answers", _not_503(calls) + _tried(calls)


def _not_503(calls):
    return [
        f"{call.path} answered {call.status} with Retry-After {call.retry_after}."
        for call in calls
        if call.status != 503 or not (call.retry_after or "").isdecimal()
    ]


def nothing_else_goes_wrong(run):
    calls = run.history.calls
    wrong = [f"{call.path} answered {call.status}." for call in calls if call.status == 500]
    wrong += [f"{call.path} hung." for call in calls if call.timed_out]
    return f"{len(calls):,} requests", wrong + run.history.mishaps


CHECKS = [
    faults_fall_on_moves,
    moves_are_stored_as_answered,
    a_planned_chain_is_stored_whole,
    messages_are_stored_once,
    revisions_never_go_back,
    holidays_reach_every_seat,
    refused_pushes_are_tried_again,
    moves_replay_to_each_snapshot,
    every_match_finishes,
    ratings_are_applied_once,
    standing_turns_are_announced,
    streams_end_as_a_get_shows,
    moves_are_prompt_without_redis,
    the_answer_is_503_without_postgres,
    nothing_else_goes_wrong,
]


def _views(run, person):
    seated = run.history.seated
    return [person.get(f"/matches/{match}") for match in seated if person in seated[match].values()]


def _tried(evidence):
    return [] if evidence else ["The run never put this to the test."]
