// A server world and a client world.
#include "Animation/AnimMontage.h"
#include "Kismet/GameplayStatics.h"
#include "Perception/AISense_Damage.h"
#include "Stage.h"

struct FMatch : FDuel
{
	FMatch() : FDuel(NM_ListenServer) {}

	FConnection Connect()
	{
		FConnection Made(World, PlayingWorld(NM_Client));
		Made.SetUp = [](AActor& Actor)
		{
			if (Cast<ATestFighter>(&Actor)) Animate(*Cast<ATestFighter>(&Actor));
		};
		Made.Send();
		return Made;
	}

	FConnection Link = Connect();
	ATestFighter* SeenActor = Link.Twin(OrcActor);
	UWoundworkComponent* Seen = SeenActor->Combatant;
};

TEST(FMatch, AClientHasTheServersArchetypeTeamAndTags)
{
	EXPECT(Seen->Archetype.IsNone() && Seen->GetHealth() == 80 && Seen->GetStat("armor") == 2 && Seen->GetTeam() == 2);
	EXPECT(Orc->SetTeam(5) && Orc->SetTags(FGameplayTagContainer(Tag("Holy"))) && Orc->SetBaseStat("max_health", 90));
	OrcActor->bFakeIsDormant = true;
	Link.Tick();
	EXPECT(Seen->GetTeam() == 5 && Seen->HasTag(Tag("Holy")) && Seen->GetTags().HasTag(Tag("Green_Skin")) &&
		Seen->GetMaxHealth() == 90);
	EXPECT(Seen->Describe().Contains(u": replica, archetype orc, team 5"));

	EXPECT(Orc->SetTeam(6) && (Link.Tick(), Seen->GetTeam() == 6));
	EXPECT(Orc->SetTags({}) && (Link.Tick(), !Seen->HasTag(Tag("Holy"))));

	const int32 Before = Link.Notifies;
	for (int32 Second = 0; Second < 5; Second++) Link.Tick(1);
	EXPECT(Link.Notifies == Before);
}

TEST(FMatch, AClientPlaysEachHitOnceWithItsOwnActors)
{
	UWoundworkHandlerChain* Chain = NewObject<UWoundworkHandlerChain>(World);
	Chain->Handlers = {NewObject<UWoundworkCosmeticsHandler>(Chain), NewObject<UWoundworkDamageSenseHandler>(Chain)};
	Subsystem->DefaultHandlers = UWoundworkSubsystem::Find(Seen)->DefaultHandlers = Chain;
	UAISense_Damage::FakeReports.Reset();
	ATestWeapon* Sword = Place<ATestWeapon>(World, FVector(0, -50, 0));
	FWoundworkHit Hit = HitOf(-1, HeroActor, "club");
	Hit.Causer = Sword;
	Orc->Damage(Hit);
	Link.Tick();
	EXPECT(AnimationOf(SeenActor)->FakePlaying == SeenActor->Reactions->HitMontage);

	// The client misses the state between these two.
	Orc->Damage(Hit);
	World->FakeTick(0);
	Orc->Damage(Hit);
	Link.Tick();
	Link.Tick();
	const TArray<FWoundworkHitEvent>& Played = Link.Twin(Sword)->Played;
	EXPECT(Played.Num() == 3 && Sword->Played.Num() == 3 && UAISense_Damage::FakeReports.Num() == 3 &&
		Seen->GetHealth() == 50);
	EXPECT(Played[0].Target == SeenActor && Played[0].Instigator == Link.Twin(HeroActor) && Played[0].Preset == "club");
	EXPECT(Played[0].Angle == -90 && Played[0].Result.Dealt == 10 &&
		Played[1].Result.Reaction == EWoundworkReaction::Stagger);
	EXPECT(AnimationOf(SeenActor)->FakePlaying == SeenActor->Reactions->StaggerMontage);
}

TEST(FMatch, AClientKnowsAnInstigatorThatIsNoCombatant)
{
	AActor* Heard = nullptr;
	Seen->OnDamageResolution.FakeAdd([&](auto& Event) { Heard = Event.Instigator; });
	ATestWeapon *Trap = Place<ATestWeapon>(World), *Cloud = Place<ATestWeapon>(World);
	Orc->Damage(HitOf(5, Trap));
	Orc->ApplyStatus("poison", Cloud);
	Link.Tick();
	EXPECT(Heard && Heard == Link.Twin(Trap) && Seen->GetStatuses()[0].Instigator == Link.Twin(Cloud));
}

TEST(FMatch, AClientHearsOfStatusesStatsHealthDeathAndRevival)
{
	FString Heard;
	const auto Next = [&](float Seconds = 0) { return Link.Tick(Seconds), std::exchange(Heard, u""); };
	Seen->OnStatusChanged.FakeAdd([&](auto& Event)
		{ Heard += Event.Status.ToString() + (Event.Instigator == Link.Twin(HeroActor) ? u"! " : u" "); });
	Seen->OnStatChanged.FakeAdd([&](auto*, FName Stat, auto...) { Heard += Stat.ToString() + u" "; });
	Seen->OnHealthChanged.FakeAdd([&](auto*, double, double New) { Heard += FString::Printf(u"%.0f ", New); });
	Seen->OnEntityHealed.FakeAdd([&](auto&) { Heard += u"healed "; });
	Seen->OnDamageResolution.FakeAdd([&](auto&) { Heard += u"hit "; });
	Seen->OnDied.FakeAdd(
		[&](auto& Event) { Heard += Event.Instigator == Link.Twin(HeroActor) ? u"slain " : u"died "; });
	Seen->OnRevived.FakeAdd([&](auto*) { Heard += u"revived "; });

	Orc->ApplyStatus("chill", HeroActor);
	EXPECT(Next() == u"chill! move_speed " && SeenActor->GetCharacterMovement()->MaxWalkSpeed == 300);
	EXPECT(Next(0.5f) == u"" && Seen->GetRemaining("chill") == 1.5 &&
		Seen->GetStatuses()[0].Instigator == Link.Twin(HeroActor));
	EXPECT(Next(1.5f) == u"chill move_speed " && SeenActor->GetCharacterMovement()->MaxWalkSpeed == 600);
	Orc->ApplyStatus("poison");
	EXPECT(Next(1).Contains(u"79") && Orc->RemoveStatus("poison") && Next() == u"poison " && Orc->Heal(1) == 1 &&
		Next() == u"80 ");

	Orc->Damage(HitOf(100, HeroActor));
	EXPECT(Next() == u"hit 0 slain " && SeenActor->GetCharacterMovement()->MaxWalkSpeed == 0);
	EXPECT(AnimationOf(SeenActor)->FakePlaying == SeenActor->Reactions->DeathMontage &&
		AnimationOf(SeenActor)->FakeStartedAt == 0);
	EXPECT(Orc->Revive() && Next() == u"80 revived " && Seen->CanAct({}) && !AnimationOf(SeenActor)->FakePlaying);
}

TEST(FMatch, ACallOnAClientWarnsAndChangesNothing)
{
	const auto Refused = [](const TCHAR* Call)
	{ return Said(FString(Call) + u" did nothing, as this machine is not its authority"); };
	EXPECT(Seen->Damage(HitOf(5)).Prevented == EWoundworkPrevented::Refused && Refused(u": Damage"));
	UGameplayStatics::ApplyDamage(SeenActor, 5, nullptr, nullptr, nullptr);
	EXPECT(Refused(u": Damage") && !Seen->QueueDamage(HitOf(5)) && Refused(u"QueueDamage") && !Seen->Kill() &&
		Refused(u"Kill"));
	EXPECT(Seen->ApplyStatus("stun") == EWoundworkApplyOutcome::Refused && Refused(u"ApplyStatus") &&
		!Seen->Load(Hero->Save()) && Refused(u"Load"));
	EXPECT(Seen->GetStat("vampirism") == 0 && Said(u"GetStat failed"));
	Link.Tick(1);
	EXPECT(Seen->GetHealth() == 80 && Seen->CanAct({}) && Orc->GetHealth() == 80);

	UWoundworkComponent* Local = Spawn(SeenActor->GetWorld(), "orc")->Combatant;
	EXPECT(Local->Damage(HitOf(5)).Dealt == 3);
}

TEST(FMatch, ALateJoinerGetsFreshStateAndNoOldCues)
{
	Orc->Damage(HitOf(100, HeroActor));
	FWoundworkApplication Chill;
	Chill.Status = "chill";
	Chill.Duration = 60;
	Hero->ApplyStatusWith(Chill);
	Hero->Damage(HitOf(10, OrcActor));
	ATestFighter* Runner = Spawn(World, "hero");
	Runner->Combatant->SpendStamina(100);
	World->FakeTick(0);
	World->FakeTick(5);

	FConnection Late(World, PlayingWorld(NM_Client));
	int32 Cues = 0;
	Late.SetUp = [&](AActor& Actor)
	{
		Link.SetUp(Actor);
		UWoundworkComponent::FindCombatant(&Actor)->OnDamageResolution.FakeAdd([&](auto&) { Cues++; });
		UWoundworkComponent::FindCombatant(&Actor)->OnDied.FakeAdd([&](auto&) { Cues++; });
	};
	Late.Send();
	EXPECT(Cues == 0 && Late.Twin(Orc)->IsDead() && AnimationOf(Late.Twin(OrcActor))->FakeStartedAt == 2);
	EXPECT(Late.Twin(Hero)->GetHealth() == 90 && Late.Twin(Hero)->GetRemaining("chill") == 55 &&
		Late.Twin(Runner->Combatant)->GetStamina() == 50);
	EXPECT(Late.Twin(HeroActor)->GetCharacterMovement()->MaxWalkSpeed == 300 &&
		AnimationOf(Late.Twin(HeroActor))->FakePlays == 0);
}

TEST(FMatch, AnActorThatBeganPlayBeforeItsStateCameCatchesUp)
{
	FConnection Slow(World, PlayingWorld(NM_Client));
	Slow.SetUp = [](AActor& Actor)
	{
		Actor.FakeFinishSpawn();
		EXPECT(!UWoundworkComponent::FindCombatant(&Actor)->Kill() && Said(u"not its authority"));
	};
	Slow.Send();
	EXPECT(
		Slow.Twin(Orc)->GetMaxHealth() == 80 && UWoundworkSubsystem::Find(Slow.Twin(Orc))->GetCombatants().Num() == 2);
}

TEST(FMatch, AClientFollowsAnActorThatJoinsAgainOnTheServer)
{
	for (int32 Blow = 0; Blow < 5; Blow++) Orc->Damage(HitOf(10)), Link.Tick();
	OrcActor->FakeEndPlay(EEndPlayReason::RemovedFromWorld);
	OrcActor->FakeFinishSpawn();
	EXPECT(Seen->GetHealth() == 40);
	Link.Tick();
	EXPECT(Seen->GetHealth() == 80);
}

TEST(FMatch, AnActorMayStartToReplicateLate)
{
	ATestFighter* Hidden = Spawn(World, "orc", [](ATestFighter& Fighter) { Fighter.bReplicates = false; });
	Hidden->Combatant->SetHealth(7);
	Link.Tick();
	Hidden->bReplicates = true;
	Link.Tick();
	EXPECT(Link.Twin(Hidden)->Combatant->GetHealth() == 7);
}

TEST(FMatch, OtherRulesWarnOnceAndTheSameOnesCatchUp)
{
	const FString Tougher = Replaced(RulesText, u"\"armor\": 2", u"\"armor\": 9");
	Subsystem->SetRules(UWoundworkRules::CreateRules(Tougher, u""));
	Link.Tick();
	EXPECT(Said(u"Taking the server's state failed") && Orc->SetHealth(10));
	Link.Tick();
	EXPECT(!Said(u"Taking") && Seen->GetHealth() == 80);
	UWoundworkSubsystem::Find(Seen)->SetRules(Subsystem->GetRules());
	EXPECT(Seen->GetHealth() == 10 && Seen->GetStat("armor") == 9);
}

TEST(FMatch, AClientMayDestroyAnActorInACue)
{
	Seen->OnDamageResolution.FakeAdd([this](auto&) { SeenActor->Destroy(); });
	Orc->Damage(HitOf(100));
	Link.Tick();
	EXPECT(!IsValid(SeenActor) && UWoundworkSubsystem::Find(Link.Twin(Hero))->GetCombatants().Num() == 1);
}

TEST(FProject, CuesReachAClientWithNoRulesAsset)
{
	Settings->Rules = {};
	UWorld* Server = PlayingWorld(NM_DedicatedServer);
	UWoundworkComponent* Target = Spawn(Server)->Combatant;
	FConnection Link(Server, PlayingWorld(NM_Client));
	Link.Send();
	double Dealt = 0;
	Link.Twin(Target)->OnDamageResolution.FakeAdd([&](auto& Event) { Dealt += Event.Result.Dealt; });
	Target->Damage(HitOf(7));
	Link.Tick();
	EXPECT(Dealt == 7);
}
