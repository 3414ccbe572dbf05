import { say } from "../../kit/language";
import { listed } from "../../kit/wording";

export const text = {
  start: {
    title: say("Start a club"),
    help: say(
      "A club keeps a group’s open tables, past games and standings in one place. Friends join by a link.",
    ),
    submit: say("Start the club"),
  },
  clubName: say("The club’s name"),
  yourName: say("Your name"),
  invited: {
    title: (club: string) => say("Join {club}", { club }),
    help: (members: number) =>
      say(
        "This club has {members, plural, one {# member} other {# members}}. They will see your name, and your results at its tables.",
        { members },
      ),
    submit: say("Join the club"),
    broken: say("This invitation does not work"),
  },
  outside: {
    title: say("This club is for its members"),
    help: say(
      "Ask a member for an invitation link. If you joined on another device, add this one to your profile.",
    ),
    profile: say("Your profile"),
  },
  parts: say("Show", { context: "club" }),
  tabs: {
    games: say("Games", { context: "club" }),
    standings: say("Standings"),
    members: say("Members"),
  },
  open: {
    title: say("Open tables"),
    none: say("Nobody is playing just now."),
    alone: say("It is just you so far. Invite your friends."),
    set: say("Set a table"),
    empty: say("Nobody has sat down yet"),
    mine: say("Your table"),
    free: say("Sit down"),
    full: say("Full", { context: "club" }),
    playing: say("In play"),
  },
  past: {
    title: say("Past games"),
    more: say("Show more"),
    deleted: say("The table has been deleted."),
    unrated: {
      abandoned: say("Not rated"),
      together: say("Not rated: nobody played against anybody"),
      copied: say("Not rated: a copy of another game"),
      seeded: say("Not rated: the deal was chosen"),
      bots: say("Not rated: a bot had a seat"),
      hints: say("Not rated: hints were on"),
      no_rivals: say("Not rated: too few people played their own seats"),
    },
  },
  strike: {
    open: (game: string, code: string) =>
      say("Take out of the club: {game}, at {code}", { game, code }),
    title: say("Take this game out of the club?"),
    warning: say(
      "It leaves the club’s page for good, and the standings are counted again without it. Its players keep the table.",
    ),
    confirm: say("Take it out"),
  },
  standings: {
    none: say("There are no standings yet. They begin with the first rated game."),
    rules: say(
      "A game is rated if people played it against each other, with no bots, hints or chosen deal. Whoever leaves a game comes last. Ratings start near 1000.",
    ),
    hint: say("Tap a name for head-to-head records."),
    played: (games: number) =>
      say("{games, plural, one {# rated game} other {# rated games}}", { games }),
    place: say("Place", { context: "club" }),
    player: say("Player"),
    rating: say("Rating"),
    games: say("Games", { context: "club" }),
    wins: say("Wins", { context: "club" }),
    versus: (name: string) => say("{name}, head to head", { name }),
    versusHelp: (name: string, game: string) =>
      say("How often {name} finished ahead of each member in {game}, level with them, or behind.", {
        name,
        game,
      }),
    opponent: say("Against", { context: "club" }),
    ahead: say("Ahead", { context: "club" }),
    level: say("Level", { context: "club" }),
    behind: say("Behind", { context: "club" }),
    unmet: say("They have yet to play against another member."),
  },
  invite: {
    open: say("Invite", { context: "club" }),
    title: say("Invite to the club"),
    help: say(
      "Anyone who has this link can join. It works until you leave, or an organiser replaces it.",
    ),
    qr: say("The invitation, as a QR code"),
  },
  members: {
    you: say("You", { context: "club" }),
    organiser: say("Organiser"),
    manage: (name: string) => say("Manage {name}", { name }),
    help: say(
      "Organisers can rename or delete the club, remove members, take games out and choose where it posts.",
    ),
    promote: say("Make an organiser"),
    demote: say("Make an ordinary member"),
    remove: say("Remove from the club"),
    removeTitle: (name: string) => say("Remove {name}?", { name }),
    removeWarning: say(
      "Every invitation link stops working, so that they cannot come back by an old one. Their games stay.",
    ),
    removeConfirm: say("Remove them"),
    unattended: say("No organiser has been here for three months."),
    takeOver: say("Become an organiser"),
    leave: say("Leave the club"),
    leaveTitle: say("Leave this club?"),
    leaveWarning: say(
      "Your invitation links stop working. Your games stay, and your ratings return if you join again.",
    ),
    lastWarning: say("You are its last member, so the club and its standings are deleted."),
    leaveConfirm: say("Leave it"),
  },
  settings: {
    title: say("Settings"),
    rename: say("Rename the club"),
    replace: say("Replace the invitation links"),
    replaceTitle: say("Replace every invitation link?"),
    replaceWarning: say("Links that have been sent stop working. Members stay, and get new links."),
    replaceConfirm: say("Replace them"),
    replaced: say("The old links no longer work."),
    erase: say("Delete the club"),
    eraseTitle: (club: string) => say("Delete {club}?", { club }),
    eraseWarning: say(
      "Its list of games and its standings are lost for everyone, for good. Players keep their tables.",
    ),
    eraseConfirm: say("Delete it"),
  },
  webhook: {
    title: say("Post to Discord or Slack"),
    off: say("This server’s operator has not allowed that."),
    help: (hosts: string[]) =>
      say(
        "Make a webhook in your channel’s settings, and paste its address here. This server can post to {hosts}.",
        { hosts: listed(hosts) },
      ),
    address: say("The webhook’s address"),
    connect: say("Connect"),
    states: {
      untried: say("Connected. A first post is on its way."),
      working: say("Connected, and the last post arrived."),
      failing: say("The last post did not arrive."),
      gone: say(
        "The chat service says that this webhook does not exist. Disconnect it, and paste another.",
      ),
    },
    what: say("What is posted"),
    kinds: { turns: say("Results and waiting turns"), results: say("Only results") },
    remove: say("Disconnect"),
  },
};
