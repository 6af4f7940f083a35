:- module(hypolog_synonyms,
          [ without_synonyms/3          % +Module, +Language, -Lean
          ]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(language).

/** <module> Tables that say the same

Games have a table for each move that lists the same players and squares. A clause
with one of them is as good as with another.
*/

most_facts(5000).

%!  without_synonyms(+Module, +Language, -Lean) is det.
%
%   Lean is Language with only the first of the tables that have the same facts,
%   types and modes.

without_synonyms(Module, Language, Lean) :-
    _{relations: Relations, head: Head, options: Options, banned: Banned} :< Language,
    trie_new(Seen),
    findall(Relation,
            ( member(Relation, Relations),
              ( digest(Module, Banned, Relation, Digest) -> trie_insert(Seen, Digest) ; true )
            ),
            Kept),
    ( same_length(Kept, Relations) -> Lean = Language ; new_language(Head, Kept, Options, Lean) ).

digest(Module, Banned, relation(Name, Types, Modes, table), Digest) :-
    same_length(Types, Values),
    Fact =.. [Name|Values],
    predicate_property(Module:Fact, number_of_clauses(Count)),
    most_facts(Most),
    Count =< Most,
    findall(Values, call(Module:Fact), Rows),
    sort(Rows, Facts),
    findall(Variables, member(Name-Variables, Banned), Bans),
    variant_sha1(Types-Modes-Bans-Facts, Digest).
