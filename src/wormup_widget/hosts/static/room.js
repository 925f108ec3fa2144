import{openRoomPage as e}from"./board.js";e(document.querySelector("main"));
