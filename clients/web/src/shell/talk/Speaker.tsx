import { SeatMark } from "../../kit/Seat";
import type { Remark } from "./rooms";
import { text } from "./text";

export function Speaker({ remark }: { remark: Remark }) {
  return (
    <span class="seat-name">
      {remark.colour && <SeatMark colour={remark.colour} />}
      <bdi translate={remark.isMine}>{remark.isMine ? text.you : remark.name}</bdi>
    </span>
  );
}
