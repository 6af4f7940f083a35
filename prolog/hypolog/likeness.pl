:- module(hypolog_likeness,
          [ covered_alike/5             % +Module, +Language, +Declared, +Example, +Other
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, same_length/2]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(collapse).
:- use_module(derived).
:- use_module(language).

/** <module> Examples that no rule can tell apart

If the facts about one example collapse into the facts about another, leaving
all other objects where they are, then each proof for the first maps to a proof
for the second, whatever the size of the rule. Where rules may hold constants and
negations, the constants must stay, and the two must have the same facts up to
the names of their own objects.
*/

%   An object in more facts than this is taken to be shared, and is left in place.
most_facts_of_an_object(40).
most_facts(500).

%!  covered_alike(+Module, +Language, +Declared, +Example, +Other) is semidet.
%
%   Every rule of Language that covers Example covers Other. Failure proves nothing.
%   Declared are the relations from which those of Language are derived.

covered_alike(Module, Language, Declared, Example, Other) :-
    _{relations: Usable, head_types: DeclaredTypes, head_constants: Constants} :< Language,
    \+ ( member(relation(Name, _, _, Kind), Usable), relation_key(Kind, Name, [], Key), rests_on_proof(Key) ),
    findall(Name-Types, member(relation(Name, Types, _, _), Declared), Named),
    strict_types([example-DeclaredTypes|Named], [example-HeadTypes|Relations]),
    ( Constants == [], \+ memberchk(relation(_, _, _, derived(_, _)), Usable) -> Horn = true ; Horn = false ),
    surroundings(world(Module, Relations, Horn), HeadTypes, Example, Own, Facts),
    surroundings(world(Module, Relations, Horn), HeadTypes, Other, OtherOwn, OtherFacts),
    (   Horn == true
    ->  Facts = [_Head|Unmoved],
        Wanted = Facts,
        append(OtherFacts, Unmoved, Known)
    ;   same_length(Facts, OtherFacts),
        \+ ( member(_-Objects, Facts), member(Object, Objects), memberchk(Object, OtherOwn) ),
        same_length(Own, OtherOwn),
        with_distinctions(Own, Facts, Wanted),
        with_distinctions(OtherOwn, OtherFacts, Known)
    ),
    findall(Object-_, member(Object, Own), Variables),
    maplist(literal(Variables), Wanted, General),
    maplist(literal([]), Known, Specific),
    catch(collapses(General, Specific, _, [steps(100 000)]), collapse_undecided, fail).

with_distinctions(Objects, Facts, All) :-
    findall(own-[Object], member(Object, Objects), Own),
    findall(differ-[Type-One, Type-Two], ( member(Type-One, Objects), member(Type-Two, Objects), One \== Two ), Apart),
    append([Facts, Own, Apart], All).

%   An object is Type-Value, unless a variable could stand where types differ.
strict_types(Relations, Strict) :-
    (   member(_-Types, Relations),
        memberchk(any, Types)
    ->  findall(Name-Untyped, ( member(Name-Some, Relations), findall(any, member(_, Some), Untyped) ), Strict)
    ;   Strict = Relations
    ).

%   Own are the objects that belong to Example. It heads the Facts about them.
surroundings(World, Types, Example, Own, [example-Objects|Facts]) :-
    Example =.. [_|Values],
    pairs_keys_values(Objects, Types, Values),
    spread(Objects, World, [], Own, [], Facts).

spread([], _, Own, Own, Facts, Facts).
spread([Object|Objects], World, Own0, Own, Facts0, Facts) :-
    World = world(Module, Relations, Horn),
    (   \+ memberchk(Object, Own0),
        ( Horn == true -> true ; Object = _-Value, \+ is_constant(Value) ),
        facts_about(Module, Relations, Object, About),
        ord_union(Facts0, About, Facts1),
        length(Facts1, Count),
        most_facts(Most),
        Count =< Most
    ->  ord_subtract(About, Facts0, New),
        findall(Next, ( member(_-Values, New), member(Next, Values) ), Neighbours),
        append(Objects, Neighbours, Queue),
        spread(Queue, World, [Object|Own0], Own, Facts1, Facts)
    ;   spread(Objects, World, Own0, Own, Facts0, Facts)
    ).

is_constant(Value) :-
    (   number(Value)
    ;   meaning(_, Meaning),
        ( Meaning = equal(Value) ; Meaning = fixed(_, _, Pattern), memberchk(value(Value), Pattern) )
    ),
    !.

facts_about(Module, Relations, Object, Facts) :-
    most_facts_of_an_object(Most),
    TooMany is Most + 1,
    once(findnsols(TooMany, fact(Name)-Values, fact_with(Module, Relations, Object, Name, Values), Found)),
    \+ length(Found, TooMany),
    sort(Found, Facts).

fact_with(Module, Relations, Object, Name, Objects) :-
    member(Name-Types, Relations),
    pairs_keys_values(Objects, Types, Values),
    member(Object, Objects),
    Goal =.. [Name|Values],
    call(Module:Goal).

%   The label is an argument, so that no relation's name can be taken for logic.
literal(Variables, Label-Values, Literal) :-
    maplist(image(Variables), Values, Images),
    Literal =.. [holds, Label|Images].

image(Variables, Value, Image) :-
    ( memberchk(Value-Variable, Variables) -> Image = Variable ; Image = Value ).
