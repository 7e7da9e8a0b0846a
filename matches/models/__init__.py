from matches.models.lobby import Invitation, Ticket
from matches.models.match import UNFINISHED, Heartbeat, IdempotencyKey, Match, Status
from matches.models.messages import LONGEST_MESSAGE, PHRASES, Inbox, Message
from matches.models.notes import Note
from matches.models.play import OWN_CAUSES, OWN_OR_PLANNED, Cause, Move, Round
from matches.models.players import ENOUGH_RATED_MATCHES, Presence, Standing
from matches.models.reviews import Review
from matches.models.seat import Seat
