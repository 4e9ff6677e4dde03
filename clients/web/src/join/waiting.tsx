/** A request for an old seat, until the GM answers it or it is withdrawn. */
import type { Seat } from "@hitpool/sdk";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rememberedSeat } from "../live/seat";
import { Button, Empty, Problem } from "../ui";
import { type Entrance, isAnswer } from "./entrance";
import { openSeat } from "./open-seat";

const CHECK_EVERY_MS = 1_000;

interface WaitingProps {
  entrance: Entrance;
  seat: Seat;
  onEnd: (reason?: string) => void;
}

export function Waiting({ entrance, seat, onEnd }: WaitingProps): JSX.Element {
  const [isAsked, setIsAsked] = useState(false);
  const [isReachable, setIsReachable] = useState(true);
  const [withdrawal, setWithdrawal] = useState<"sending" | "failed">();

  // Checking pauses during a withdrawal, which would otherwise be mistaken for the GM's refusal.
  const isChecking = withdrawal !== "sending";
  useEffect(() => {
    let isCurrent = isChecking;
    const check = async () => {
      if (!isCurrent) return;
      try {
        const outcome = await entrance.check();
        // Another tab of this browser may have seen the approval first.
        const token = outcome.status === "approved" ? outcome.token : rememberedSeat("play");
        if (!isCurrent) return;
        if (outcome.status !== "waiting") {
          if (token) await openSeat(token);
          else onEnd("The GM didn’t approve that. Ask them, or join under a new name.");
          return;
        }
        setIsAsked(true);
        setIsReachable(true);
      } catch (error) {
        if (isAnswer(error)) return onEnd((error as Error).message);
        setIsReachable(false);
      }
      setTimeout(check, CHECK_EVERY_MS);
    };
    void check();
    return () => {
      isCurrent = false;
    };
  }, [entrance, isChecking]);

  const withdraw = () => {
    setWithdrawal("sending");
    return entrance.withdraw().then(
      () => onEnd(),
      () => setWithdrawal("failed"),
    );
  };

  return (
    <>
      <div role="status">
        <Empty
          icon="people"
          title={isAsked ? "Waiting for the GM" : "Asking the GM…"}
          action={<Button onClick={withdraw}>Withdraw the request</Button>}
        >
          Once they agree that this is {seat.name}, your seat opens by itself. If you close this page, open
          the invite again.
        </Empty>
      </div>
      {withdrawal === "failed" ? (
        <Problem>The server didn’t answer, so the GM may still see your request. Try again.</Problem>
      ) : (
        !isReachable && <Problem>The server isn’t answering. Check your Wi-Fi. Still trying…</Problem>
      )}
    </>
  );
}
