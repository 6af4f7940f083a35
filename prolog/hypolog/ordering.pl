:- module(hypolog_ordering,
          [ expected_answers/4,         % +Language, +Module, +Literal, -Answers
            running_order/4,            % +Language, +Module, +Body, -Ordered
            keyed_body/3                % +Language, +Atoms, -Body
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3, select/3]).
:- use_module(derived).
:- use_module(language).
:- use_module(tables).

/** <module> The order in which the literals of a body are called
*/

%!  expected_answers(+Language, +Module, +Literal, -Answers) is det.
%
%   Answers estimates how many ways there are to bind the new variables of
%   Literal.

expected_answers(_, _, lit(moded(_, _), _), 2) :-
    !.
expected_answers(Language, Module, lit(derived(Name, _, _), Arguments), Answers) :-
    !,
    (   meaning(Name, fixed(Base, table, Pattern))
    ->  foldl(base_argument, Pattern, All, Arguments, []),
        expected_answers(Language, Module, lit(Base, All), Answers)
    ;   Answers = 2
    ).
expected_answers(Language, Module, lit(Name, Arguments), Answers) :-
    findall(Position, ( nth1(Position, Arguments, Argument), Argument >= 0 ), Key),
    length(Arguments, Arity),
    language_memo(Language, fan_out(Name, Arity, Key), Answers, fan_out(Module, Name/Arity, Key, Answers)).

base_argument(value(_), 0, Arguments, Arguments).
base_argument(variable, Argument, [Argument|Arguments], Arguments).

%!  running_order(+Language, +Module, +Body, -Ordered) is det.
%
%   Ordered has each test as early as it can be, and the literals with few
%   answers before those with many. Computed relations keep their modes, and
%   declared inputs stay bound.

running_order(Language, Module, Body, Ordered) :-
    get_dict(head_inputs, Language, Inputs),
    get_dict(arity, Language, Arity),
    Head is (1 << Arity) - 1,
    (   Inputs =:= Head
    ->  ordered(Body, Language, Module, Head, 0, Ordered)
    ;   Ordered = Body
    ).

ordered([], _, _, _, _, []) :-
    !.
ordered(Body, Language, Module, Bound0, Latest, [Literal|Ordered]) :-
    findall(Rank-(Next-Rest),
            ( select(Next, Body, Rest), rank(Next, Body, Language, Module, Bound0, Latest, Rank) ),
            Ranked),
    keysort(Ranked, [_-(Literal-Later)|_]),
    Literal = lit(_, Arguments),
    variable_mask(Arguments, Mask),
    Bound is Bound0 \/ Mask,
    ( Bound =:= Bound0 -> Newest = Latest ; Newest is Bound xor Bound0 ),
    ordered(Later, Language, Module, Bound, Newest, Ordered).

%   Staying with the newest variables finishes one part before the next starts.
rank(Literal, Body, Language, Module, Bound, Latest, Rank) :-
    Literal = lit(Key, Arguments),
    variable_mask(Arguments, Mask),
    (   Mask /\ \Bound =:= 0
    ->  ( Key = derived(_, _, Cost), Cost >= 0x20000 -> Rank = 0.001 ; Rank = 0 )
    ;   is_test(Key)
    ->  fail
    ;   get_dict(directed, Language, true)
    ->  once(( member(First, Body), First = lit(Own, Others), variable_mask(Others, Some), Some /\ \Bound =\= 0,
               \+ is_test(Own) )),
        First == Literal,
        Rank = 1
    ;   findall(Seen, ( member(V, Arguments), ( getbit(Bound, V) =:= 1 -> Seen = V ; Seen = -1 ) ), Pattern),
        expected_answers(Language, Module, lit(Key, Pattern), Answers),
        (   Mask /\ Latest =\= 0
        ->  Rank is Answers / 3
        ;   Mask /\ Bound =:= 0,
            compound(Key)
        ->  Rank is inf
        ;   Rank = Answers
        )
    ).

is_test(derived(Name, _, _)) :-
    derived_kind(Name, derived(test, _)).

%!  keyed_body(+Language, +Atoms, -Body) is det.
%
%   Body has the literals of Atoms, Name-Variables pairs that are called in the
%   order given.

keyed_body(Language, Atoms, Body) :-
    get_dict(arity, Language, Arity),
    get_dict(relations, Language, Relations),
    Head is (1 << Arity) - 1,
    keyed_body(Atoms, Relations, Head, Body).

keyed_body([], _, _, []).
keyed_body([Name-Variables|Atoms], Relations, Bound0, [lit(Key, Variables)|Body]) :-
    length(Variables, Arity),
    length(Types, Arity),
    ( derived_kind(Name, Kind) -> true ; memberchk(relation(Name, Types, _, Kind), Relations) ),
    findall(Position, ( nth0(Position, Variables, Variable), getbit(Bound0, Variable) =:= 0 ), New),
    relation_key(Kind, Name, New, Key),
    variable_mask(Variables, Mask),
    Bound is Bound0 \/ Mask,
    keyed_body(Atoms, Relations, Bound, Body).
