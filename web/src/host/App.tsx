import type { JSX } from "preact";
import { Notices } from "../ui/notices";
import { name, tokenFor } from "./identity";
import { Lobby } from "./Lobby";
import { Welcome } from "./Naming";
import { NewRoom } from "./NewRoom";
import { Room } from "./Room";
import { place } from "./route";

export function App(): JSX.Element {
  return (
    <>
      <Place id={place.value} />
      <Notices />
    </>
  );
}

function Place({ id }: { id: string }): JSX.Element {
  if (!name.value && !(id && tokenFor(id).value)) return <Welcome isInvited={id !== ""} />;
  if (id === "") return <Lobby />;
  return id === "new" ? <NewRoom /> : <Room key={id} id={id} />;
}
