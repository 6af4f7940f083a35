:- module(hypolog_parts,
          [ report_parts/2,             % +Round, +Node
            pieces/3                    % +Language, +Draft, -Pieces
          ]).
:- use_module(language).
:- use_module(masks).
:- use_module(redundancy).
:- use_module(refinement).
:- use_module(round).
:- set_prolog_flag(optimise, true).

/** <module> The parts that rules for noisy data are made of

A _part_ is a body that cannot be split into _pieces_ that share only inputs of the
head. A rule covers what all its parts do, so a round that is after parts leaves
their conjunctions to whoever picks the rules. It wants each part whose positives
pay for its size, whatever negatives it covers.
*/

%!  report_parts(+Round, +Node) is det.
%
%   Offer each choice of Node (nodes.pl) that makes a part with a new cover, and
%   mark as done those that lead to no other.

report_parts(Round, node(Draft, Cover, _, Debts, Groups)) :-
    get_dict(language, Round, Language),
    pieces(Language, Draft, Pieces),
    findall(Variables, due_debt(Round, Draft, Debts, Variables), Due, Pieces),
    get_dict(head_inputs, Language, Inputs),
    ( get_dict(width, Round, all) -> Floor = -1 ; precision(Round, Cover, Floor) ),
    report_groups(Groups, site(Round, Language, Draft, Inputs, Due, Floor)).

report_groups([], _).
report_groups([group(_, _, Choices)|Groups], Site) :-
    report_choices(Choices, Site),
    report_groups(Groups, Site).

report_choices([], _).
report_choices([Choice|Choices], Site) :-
    Site = site(Round, Language, Draft, Inputs, Due, _),
    Choice = choice(_, lit(_, Arguments), Template, _, Kind, Done),
    variable_mask(Arguments, Mask),
    Links is Mask /\ \Inputs,
    (   var(Done),
        callable_now(Draft, Template)
    ->  ( touches_all(Due, Links) -> ignore(\+ \+ report(Site, Choice)) ; true ),
        ( is_last(Round, Language, Draft, Template, Kind, Links) -> Done = done ; true )
    ;   true
    ),
    report_choices(Choices, Site).

%   A test of the head is a piece to the end. Another piece can be joined later only
%   by a literal that must wait for its inputs.
is_last(Round, Language, Draft, template(NewTypes, Heads, _, _), Kind, Links) :-
    (   Links =:= 0,
        ( NewTypes == [] ; draft_size(Draft, Size), Size > 1, \+ may_split(Round, Language) )
    ->  true
    ;   Kind = consistent(_),
        missing_variables(Language, Draft, Missing),
        Missing /\ \Heads =:= 0
    ).

%   A beam that grows a large part needs a way round the literals with many answers.
may_split(Round, _) :-
    get_dict(start, Round, [_, _, _, _|_]),
    !.
may_split(Round, Language) :-
    get_dict(waits, Language, true),
    (   get_dict(joined, Round, true)
    ->  note_limit(Round, pieces),
        fail
    ;   true
    ).

report(site(Round, Language, Draft, _, _, Floor), choice(_, Literal, Template, Cover, Kind, _)) :-
    Template = template(_, Heads, _, _),
    missing_variables(Language, Draft, Missing),
    draft_size(Draft, Size),
    (   ( Size =:= 1 ; Missing /\ Heads =\= 0 )
    ->  true
    ;   arg(1, Kind, active),
        ( Floor < 0 -> true ; precision(Round, Cover, Precision), Precision > Floor )
    ),
    with_literal(Draft, Literal, Template, Child),
    get_dict(found, Round, Found),
    call(Found, Child, Cover, _).

precision(Round, Cover, Precision) :-
    get_dict(positives, Round, Positives),
    get_dict(negatives, Round, Negatives),
    Precision is popcount(Cover /\ Positives) / float(1 + popcount(Cover /\ (Positives \/ Negatives))).

%!  pieces(+Language, +Draft, -Pieces) is det.
%
%   Pieces has the bit set of the variables of each, the inputs of the head aside.

pieces(Language, Draft, Pieces) :-
    get_dict(head_inputs, Language, Inputs),
    draft_body(Draft, Body),
    add_pieces(Body, Inputs, [], Pieces).

add_pieces([], _, Pieces, Pieces).
add_pieces([lit(_, Arguments)|Body], Inputs, Pieces0, Pieces) :-
    variable_mask(Arguments, Mask),
    Links is Mask /\ \Inputs,
    ( Links =:= 0 -> Pieces1 = Pieces0 ; join(Pieces0, Links, Pieces1) ),
    add_pieces(Body, Inputs, Pieces1, Pieces).

join([], Piece, [Piece]).
join([Other|Others], Piece0, Pieces) :-
    (   Other /\ Piece0 =:= 0
    ->  Pieces = [Other|More],
        join(Others, Piece0, More)
    ;   Piece is Piece0 \/ Other,
        join(Others, Piece, Pieces)
    ).
