"""Learning the game: a hint on your turn, the rules as they come to matter, and a review afterwards."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BooleanField, CharField, FloatField, IntegerField

from matches.api import examples
from matches.api.base import MatchEndpoint
from matches.api.responses import LegalMoveSerializer, SentencePartSerializer
from matches.models import Status
from matches.queries import lists
from matches.queries.reviews import present
from matches.services import hints, reviews
from president.api.endpoints import answers, operation
from president.api.serializers import Shape, example
from president.engine import explaining

POLL_SECONDS = 2


@example({"version": 57, "move": examples.KINGS})
class HintSerializer(Shape):
    version = IntegerField(help_text="Of the view that it is for.")
    move = LegalMoveSerializer()


class Hint(MatchEndpoint):
    @operation("get_hint", "What the hard bot would do in your place")
    @answers(
        {200: HintSerializer},
        *("not_found", "hints_off", "not_your_turn", "seat_held_by_bot"),
        *("match_over", "match_damaged", "rate_limited"),
    )
    def get(self, request: Request, id: UUID) -> Response:
        """On your turn, where `you.may_ask_for_hints`. The bot sees only what you see. Nothing is played."""
        return Response(hints.hint(*self.seated(id)))


class RuleTipSerializer(Shape):
    key = CharField(help_text="Its option, or a name of its own. Keep it, to show each rule only once.")
    text = CharField()


class UnplayableCardSerializer(Shape):
    card = CharField()
    code = CharField(help_text="What a move with it would be refused with.")
    text = CharField()


@example(
    {
        "version": 57,
        "newcomer": True,
        "rules": [{"key": "lead", "text": "The leader plays one card or several of one rank."}],
        "unplayable": [{"card": "4C", "code": "too_low", "text": "A 9 needs a 10 or better."}],
    }
)
class TipsSerializer(Shape):
    version = IntegerField(help_text="Of the view that they are for.")
    newcomer = BooleanField(help_text="You have yet to finish a match.")
    rules = RuleTipSerializer(many=True, help_text="Those that matter now, the most pressing first.")
    unplayable = UnplayableCardSerializer(many=True, help_text="On your turn, your cards that cannot answer.")


class Tips(MatchEndpoint):
    @operation("get_tips", "The rules that matter now, and why a card cannot be played")
    @answers({200: TipsSerializer}, "not_found")
    def get(self, request: Request, id: UUID) -> Response:
        """They are no advice, so they are fair in a rated match. Out of play, both lists are empty."""
        table, seat = self.seated(id)
        view, in_play = table.game.view(seat.number), table.match.status == Status.ACTIVE
        rules = explaining.rules_in_play(view) if in_play else {}
        refusals = explaining.unplayable(view) if in_play else {}
        return Response(
            {
                "version": table.match.version,
                "newcomer": not lists.seats_of(self.user, [Status.FINISHED]).exists(),
                "rules": [{"key": key, "text": text} for key, text in rules.items()],
                "unplayable": [
                    {"card": card, "code": why.code, "text": why.detail} for card, why in refusals.items()
                ],
            }
        )


class MistakeSerializer(Shape):
    seq = IntegerField(help_text="The move's event.")
    step = IntegerField(help_text="The move's step. The one before it has the table that you chose from.")
    round = IntegerField()
    cause = CharField(help_text="`person`, `order` or `plan`.")
    move = LegalMoveSerializer(help_text="Yours.")
    best = LegalMoveSerializer(help_text="The hard bot's, from what you could see.")
    loss = FloatField(help_text="How many places lower your move could expect to finish that round.")
    loss_error = FloatField(help_text="The standard error of `loss`.")
    text = CharField()
    parts = SentencePartSerializer(many=True, help_text="The same text in pieces.")


_TEXT = "You passed. The hard bot would have played KC KD."
_MISTAKE = {"seq": 58, "step": 58, "round": 1, "cause": "person", "move": {"action": "pass"}}
_MISTAKE |= {"best": examples.KINGS, "loss": 0.42, "loss_error": 0.07}
_MISTAKE |= {"text": _TEXT, "parts": [{"text": _TEXT}]}


@example({"choices": 31, "left_out": 0, "mean_loss": 0.04, "mean_loss_error": 0.01, "mistakes": [_MISTAKE]})
class ReviewSerializer(Shape):
    choices = IntegerField(help_text="How many moves were judged: those that you chose, and had a choice in.")
    left_out = IntegerField(help_text=f"Your moves before the last {reviews.MOST_MOVES}: not judged.")
    mean_loss = FloatField(help_text="Places lost for each choice. Below 0, you outdid the hard bot.")
    mean_loss_error = FloatField(help_text="The standard error of `mean_loss`.")
    mistakes = MistakeSerializer(many=True, help_text="The few that cost most, the worst first.")


@example({"done": 12, "moves": 40})
class ReviewProgressSerializer(Shape):
    """It is being worked out. Ask again in a moment."""

    done = IntegerField()
    moves = IntegerField()


class Review(MatchEndpoint):
    @operation("get_review", "Your moves that cost most, once the match is over")
    @answers(
        {200: ReviewSerializer, 202: ReviewProgressSerializer},
        *("not_found", "match_not_over", "match_damaged", "rate_limited"),
    )
    def get(self, request: Request, id: UUID) -> Response:
        """The first call starts it, and it is worked out once. Only you can see it."""
        review = reviews.ask_for(*self.seated(id))
        if review.due_at is None:
            return Response(present(review))
        progress = {"done": review.done, "moves": len(review.moves)}
        return Response(progress, 202, headers={"Retry-After": str(POLL_SECONDS)})
