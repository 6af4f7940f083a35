:- module(hypolog_tables,
          [ is_table/2,                 % +Module, +Name/Arity
            determines/4,               % +Module, +Name/Arity, +Key, +Position
            repeats_value/4,            % +Module, +Name/Arity, +Position1, +Position2
            fan_out/4                   % +Module, +Name/Arity, +Key, -Answers
          ]).
:- use_module(library(lists), [member/2]).

/** <module> What the facts of a relation show

Positions count from 1. A Key is a list of positions.
*/

%!  is_table(+Module, +Relation) is semidet.
%
%   Relation is defined in Module by ground facts alone.

is_table(Module, Name/Arity) :-
    functor(Fact, Name, Arity),
    predicate_property(Module:Fact, implementation_module(Module)),
    predicate_property(Module:Fact, number_of_rules(0)),
    \+ ( Module:Fact, \+ ground(Fact) ).

%!  determines(+Module, +Relation, +Key, +Position) is semidet.
%
%   Facts that agree on Key agree on Position.

determines(Module, Name/Arity, Key, Position) :-
    functor(Fact, Name, Arity),
    key_values(Key, Fact, Values),
    arg(Position, Fact, Value),
    trie_new(Seen),
    \+ ( Module:Fact,
         (   trie_lookup(Seen, Values, Earlier)
         ->  Earlier \== Value
         ;   trie_insert(Seen, Values, Value),
             fail
         )
       ).

key_values([], _, []).
key_values([Position|Key], Fact, [Value|Values]) :-
    arg(Position, Fact, Value),
    key_values(Key, Fact, Values).

%!  repeats_value(+Module, +Relation, +Position1, +Position2) is semidet.
%
%   Some fact has one value at both positions.

repeats_value(Module, Name/Arity, Position1, Position2) :-
    functor(Fact, Name, Arity),
    arg(Position1, Fact, Value),
    arg(Position2, Fact, Value),
    \+ \+ Module:Fact.

%!  fan_out(+Module, +Relation, +Key, -Answers) is det.
%
%   Answers estimates how many facts a call finds that is bound on Key, from the
%   keys of a few facts.

fan_out(Module, Name/Arity, Key, Answers) :-
    functor(Fact, Name, Arity),
    predicate_property(Module:Fact, number_of_clauses(Count)),
    (   Key == []
    ->  Answers = Count
    ;   key_values(Key, Fact, Values),
        Probes = [1, 3, 5, 7, 9],
        findall(x, ( member(Tenths, Probes), key_at(Module:Fact, Values, Count * Tenths // 10), Module:Fact ), Found),
        length(Found, Total),
        Answers is Total / 5.0
    ).

key_at(Fact, Values, Offset) :-
    Index is Offset + 1,
    copy_term(Fact-Values, (Module:Probe)-Values),
    nth_clause(Module:Probe, Index, Reference),
    clause(Module:Probe, _, Reference).
