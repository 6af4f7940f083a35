:- module(hypolog_synonyms,
          [ without_synonyms/3          % +Module, +Language, -Lean
          ]).
:- use_module(library(lists), [append/2, append/3, member/2, same_length/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(language).

/** <module> Tables that say the same

Games have a table for each move that lists the same players and squares. A clause
with one of them is as good as with another. Likewise, a symmetric table need be
read in one direction only.
*/

most_facts(5000).

%!  without_synonyms(+Module, +Language, -Lean) is det.
%
%   Lean is Language with only the first of the tables that have the same facts,
%   types and modes, and with the option `symmetric`.

without_synonyms(Module, Language, Lean) :-
    _{relations: Relations, head: Head, options: Options, banned: Banned} :< Language,
    trie_new(Seen),
    findall(Relation-Swaps,
            ( member(Relation, Relations),
              (   small_table(Module, Banned, Relation, Facts)
              ->  Relation = relation(_, Types, Modes, _),
                  variant_sha1(Types-Modes-Facts, Digest),
                  trie_insert(Seen, Digest),
                  findall(Swap, limit(1, symmetry(Relation, Facts, Swap)), Swaps)
              ;   Swaps = []
              )
            ),
            Pairs),
    pairs_keys_values(Pairs, Kept, AllSwaps),
    append(AllSwaps, Symmetric),
    new_language(Head, Kept, [symmetric(Symmetric)|Options], Lean).

%   A ban on some of its literals sets a table apart.
small_table(Module, Banned, relation(Name, Types, _, table), Facts) :-
    \+ memberchk(Name-_, Banned),
    same_length(Types, Values),
    Fact =.. [Name|Values],
    predicate_property(Module:Fact, number_of_clauses(Count)),
    most_facts(Most),
    Count =< Most,
    findall(Values, call(Module:Fact), Rows),
    sort(Rows, Facts).

symmetry(relation(Name, Types, any, _), Facts, swap(Name/Arity, First, Second)) :-
    length(Types, Arity),
    append(Before, [Type, Type|_], Types),
    length(Before, First),
    Second is First + 1,
    same_length(Before, Start),
    findall(Swapped, ( append(Start, [One, Other|End], Row), member(Row, Facts), append(Start, [Other, One|End], Swapped) ), All),
    sort(All, Facts).
