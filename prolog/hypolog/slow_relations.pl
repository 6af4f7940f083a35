:- module(hypolog_slow_relations,
          [ slow_relations/5            % +Module, +Language, +Examples, +Inferences, -Names
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(language).
:- use_module(proof).

/** <module> Relations that take too long to try before the others

Finding the rings of every molecule can take longer than all the rest of a search.
*/

%!  slow_relations(+Module, +Language, +Examples, +Inferences, -Names) is det.
%
%   Names are the computed relations of Language that take more than Inferences
%   when they are called on the arguments of one of Examples.

slow_relations(Module, Language, Examples, Inferences, Names) :-
    _{relations: Relations, head_types: HeadTypes} :< Language,
    findall(Name,
            ( member(relation(Name, Types, Modes, Kind), Relations),
              memberchk(Kind, [computed, derived(computed, _)]),
              is_list(Modes),
              once(( member(Example, Examples),
                     once(foldl(argument(Example, HeadTypes), Types, Modes, Arguments, [])),
                     Goal =.. [Name|Arguments],
                     bounded_proof(forall(Module:Goal, true), Inferences, cut_off)
                   ))
            ),
            All),
    sort(All, Names).

argument(_, _, _, out, [_|Arguments], Arguments).
argument(Example, HeadTypes, Type, in, [Value|Arguments], Arguments) :-
    nth0(Position, HeadTypes, HeadType),
    compatible_types(Type, HeadType),
    Index is Position + 1,
    arg(Index, Example, Value).
