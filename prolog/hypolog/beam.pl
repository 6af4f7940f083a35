:- module(hypolog_beam,
          [ beam_search/2               % +Round, +Root
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(choices).
:- use_module(dues).
:- use_module(language).
:- use_module(masks).
:- use_module(memo).
:- use_module(nodes).
:- use_module(parts).
:- use_module(refinement).
:- set_prolog_flag(optimise, true).

/** <module> Beam search for large parts

Each step keeps the parts that tell most about the labels, by FOIL's information
gain. A literal that only brings new variables tells nothing yet, so a step looks
past a few such literals, to one that ties up their loose ends. A wider beam looks
further, and past literals with more answers.
*/

%!  beam_search(+Round, +Root) is det.
%
%   Report the parts that extend the node Root and are met by a beam of the round's `width`.

beam_search(Round, Root) :-
    get_dict(width, Round, Width),
    Reach is 1 + msb(Width),
    Root = node(_, Cover, _, _, _),
    counts(Round, Cover, Positives, All),
    Prior is Positives / (All + 1.0),
    new_memo(Seen),
    steps([Root], beam(Round, Width, Reach, Prior, Seen), 0, 2).

%   It ends after Patience steps that do not beat Record.
steps(Nodes, Beam, Record, Patience) :-
    candidates(Nodes, Beam, Candidates),
    sort(1, @>=, Candidates, Ranked),
    Ranked = [Best-_|_],
    ( Best > Record -> Left = Patience ; Left is Patience - 1 ),
    Left > 0,
    !,
    arg(2, Beam, Width),
    chosen(Ranked, Width, Beam, Next),
    Highest is max(Best, Record),
    steps(Next, Beam, Highest, Left).
steps(_, _, _, _).

candidates([], _, []).
candidates([Node|Nodes], Beam, Candidates) :-
    arg(3, Beam, Reach),
    look_ahead(Node, Beam, Reach, -1, Candidates, More),
    candidates(Nodes, Beam, More).

%   Newest is the bit set of the variables that the last literal looked past has brought.
look_ahead(Node, Beam, Reach, Newest, Candidates, Tail) :-
    Node = node(_, _, _, _, Groups),
    arg(1, Beam, Round),
    report_parts(Round, Node),
    loose_ends(Round, Node, Due),
    open_choices(Groups, Choices),
    weigh(Choices, site(Beam, Node, Reach, Due, Newest), Candidates, Tail).

loose_ends(Round, node(Draft, Cover, _, Debts, _), Due) :-
    dues(Round, Draft, Cover, Debts, Dues),
    get_dict(language, Round, Language),
    get_dict(arity, Language, Arity),
    findall(Variables, ( member(Variables, Dues), lsb(Variables) >= Arity ), Due).

open_choices([], []).
open_choices([group(_, _, Own)|Groups], Choices) :-
    append(Own, More, Choices),
    open_choices(Groups, More).

weigh([], _, Candidates, Candidates).
weigh([Choice|Choices], Site, Candidates, Tail) :-
    Site = site(Beam, Node, _, Due, _),
    Node = node(Draft, _, _, _, _),
    Choice = choice(_, lit(_, Arguments), Template, Cover, Kind, Done),
    variable_mask(Arguments, Mask),
    (   var(Done),
        callable_now(Draft, Template)
    ->  (   arg(1, Kind, active),
            touches_all(Due, Mask)
        ->  gain(Beam, Draft, Cover, Gain),
            Candidates = [Gain-(Node-Choice)|Past]
        ;   Candidates = Past
        ),
        look_past(Site, Choice, Mask, Past, More)
    ;   Candidates = More
    ),
    weigh(Choices, Site, More, Tail).

%   Further literals must follow on from the last, or start a piece to be joined to it.
look_past(site(Beam, Node, Reach, _, Newest), Choice, Mask, Candidates, Tail) :-
    Choice = choice(_, _, template([_|_], Heads, _, _), _, _, _),
    arg(1, Beam, Round),
    choice_answers(Round, Choice, Answers),
    (   ( Newest =:= -1 ; Mask /\ Newest =\= 0 )
    ->  Toll = 1
    ;   Mask =:= Heads,
        Toll = 2
    ),
    Left is Reach - Toll - msb(1 + truncate(Answers) // 40),
    Left >= 0,
    child_node(Round, Node, Choice, Child),
    !,
    Node = node(Draft, _, _, _, _),
    draft_variables(Draft, Known),
    New is -1 << Known,
    look_ahead(Child, Beam, Left, New, Candidates, Tail).
look_past(_, _, _, Candidates, Candidates).

gain(beam(Round, _, _, Prior, _), Draft, Cover, Gain) :-
    counts(Round, Cover, Positives, All),
    draft_size(Draft, Size),
    Gain is Positives * log((Positives + 2 * Prior) / (All + 2) / Prior) - Size / 2.

counts(Round, Cover, Positives, All) :-
    get_dict(positives, Round, Wanted),
    get_dict(negatives, Round, Unwanted),
    Positives is popcount(Cover /\ Wanted),
    All is Positives + popcount(Cover /\ Unwanted).

chosen([_-(Parent-Choice)|Ranked], Room, Beam, Nodes) :-
    Room > 0,
    !,
    Beam = beam(Round, _, _, _, Seen),
    arg(4, Choice, Cover),
    (   \+ recall(Seen, Cover, _),
        remember(Seen, Cover, true),
        child_node(Round, Parent, Choice, Node)
    ->  Nodes = [Node|More],
        Left is Room - 1
    ;   Nodes = More,
        Left = Room
    ),
    chosen(Ranked, Left, Beam, More).
chosen(_, _, _, []).
